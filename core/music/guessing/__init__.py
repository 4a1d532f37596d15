"""Key, metre, upbeat and phrases for melodies whose files do not give them."""
