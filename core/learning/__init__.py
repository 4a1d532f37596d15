"""Learning a style from tunes."""
