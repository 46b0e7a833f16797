"""What a game module declares (`game`, `options`, `follow_ups`, `sheet`), and the code that plays it."""
