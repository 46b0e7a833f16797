"""One module for each game, found by `registry`. `kit` is what they are built from."""
