"""The project file, which holds all of the user's work on a template."""
