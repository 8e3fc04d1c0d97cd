"""Protein complexes, found in the whole network."""
