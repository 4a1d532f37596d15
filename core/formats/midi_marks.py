"""Text events by which Doinu's own MIDI files say what time signatures cannot."""

EXACT_BARS = "Doinu: bars as signed"
FREE_METRE = "Doinu: free metre"
