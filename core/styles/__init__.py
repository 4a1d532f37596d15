"""Corpora, and the models learned from them."""
