"""Gene set enrichment of a list or a ranking."""
