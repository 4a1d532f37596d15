"""The playback schedule, MIDI output and the synthesiser."""
