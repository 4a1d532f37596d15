"""A tune's likely origin and type, learned from the labels of the library."""
