"""Editing the structure in the window: the chosen pattern, its actions and its bands."""
