"""Constraints, and the samplers that fill them with new notes."""
