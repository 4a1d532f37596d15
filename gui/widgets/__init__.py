"""Small general controls that know nothing of the document."""
