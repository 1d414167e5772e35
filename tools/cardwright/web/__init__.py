"""What opens in a browser: the viewer, `play` and the book."""
