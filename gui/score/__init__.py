"""The engraved score and the layers drawn over it."""
