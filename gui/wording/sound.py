"""Messages about playback."""

TEXTS: dict[str, str] = {}
