"""The searchable index of the tunes that music21 installs and of the user's own folders."""
