"""This package draws figures for a paper. Importing `content` does not load matplotlib."""
