"""Side panels. Each reads the document, and never another panel."""
