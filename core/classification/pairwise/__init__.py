"""One-versus-one classification, and the thesis's ways of choosing who votes (chapter 3)."""
