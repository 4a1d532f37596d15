"""One file for each study of `doinu evaluate`."""
