"""One file for each part of what `doinu classify` says."""
