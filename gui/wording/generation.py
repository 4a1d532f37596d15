"""Messages about generation and styles."""

TEXTS: dict[str, str] = {}
