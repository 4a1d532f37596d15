"""The Family tab."""
