"""The library's browser, and the indexing behind it."""
