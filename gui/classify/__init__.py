"""The Classify panel and its tabs."""
