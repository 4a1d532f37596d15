"""Scores on paper: PDF, SVG, PNG and print."""
