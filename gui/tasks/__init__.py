"""What the window does on request: opening, analysing, generating, keeping, playing and saving."""
