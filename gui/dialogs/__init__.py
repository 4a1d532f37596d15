"""Dialogs that work on a whole folder. Each is imported when it is first opened."""
