"""Choices about how a file is read: its tune, part, bars, grid and signatures; and pasted ABC."""
