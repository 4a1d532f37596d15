"""The natural generator: it samples each free note from a style's network, left to right."""
