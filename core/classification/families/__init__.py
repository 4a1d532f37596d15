"""Tune families: the tunes and the families that lie nearest to a melody."""
