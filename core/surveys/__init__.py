"""The analysis of a whole folder of tunes."""
