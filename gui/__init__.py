"""The window. Importing this package alone loads no Qt, so the shell can share its wording."""
