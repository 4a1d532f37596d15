"""Plots. pyqtgraph is slow to load, so this package is imported only when one is shown."""
