"""How many public files are read and engraved, and how their pitches compare."""
