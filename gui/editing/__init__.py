"""Editing the template's notes, words and signatures on its score."""
