"""From a melody as it is sung to bars as they are written, whatever the format."""
