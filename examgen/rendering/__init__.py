"""One document tree, and a small writer for each format."""
