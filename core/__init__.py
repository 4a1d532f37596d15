"""Everything that Doinu knows about music. Nothing here imports Qt."""
