"""Saving and opening projects, and not losing them."""
