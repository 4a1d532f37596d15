"""Messages about writing files."""

TEXTS: dict[str, str] = {}
