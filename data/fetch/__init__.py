"""These modules download a species' files and build its dataset."""
