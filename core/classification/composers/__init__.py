"""Who wrote a piece, judged from its notes alone."""
