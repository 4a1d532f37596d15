"""Messages about reading files."""

TEXTS: dict[str, str] = {}
