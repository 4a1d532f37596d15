"""What a musician can do to a template. Each edit gives a new melody."""
