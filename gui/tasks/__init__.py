"""What the window does on request: opening, analysing, generating, playing and saving."""
