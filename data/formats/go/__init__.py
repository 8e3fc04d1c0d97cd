"""These modules read the Gene Ontology and its annotations."""
