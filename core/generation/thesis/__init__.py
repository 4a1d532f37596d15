"""The thesis's generators, which seek the line that an n-gram model likes best."""
