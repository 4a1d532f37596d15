"""Data that ships with Doinu: examples, styles, models and icons."""

from pathlib import Path

RESOURCES = Path(__file__).parent
