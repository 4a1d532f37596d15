"""Style clusters, after Goienetxea (2019), section 4.3.1."""
