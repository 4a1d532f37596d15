"""Tune families, style clusters and composers."""
