"""The generators of Goienetxea's thesis, which seek the most probable line under an n-gram model."""
