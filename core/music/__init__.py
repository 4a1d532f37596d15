"""Small immutable values: melodies, notes, keys and metres."""
