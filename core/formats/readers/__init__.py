"""One reader a format. Each has `titles(data)` and `read(data, tune)`, which gives a Piece."""
