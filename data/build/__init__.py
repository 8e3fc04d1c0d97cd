"""These modules make a dataset from files and from other datasets."""
