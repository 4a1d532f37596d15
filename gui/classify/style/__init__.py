"""The Style tab: clusters, origin and tune type."""
