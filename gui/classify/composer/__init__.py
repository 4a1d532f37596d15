"""The Composer tab."""
