"""Marks by which Doinu's own MIDI files say what plain MIDI cannot."""

EXACT_BARS = "Doinu: bars as signed"
FREE_METRE = "Doinu: free metre"

# Ticks in a quarter note, where no number that MIDI allows holds every tuplet exactly.
ROUNDED_TICKS = 32640
