"""These modules read files of interactions. Each format is a module, listed in `registry`."""
