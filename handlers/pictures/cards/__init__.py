"""The card faces: flat shapes, with no image files and no system fonts."""
