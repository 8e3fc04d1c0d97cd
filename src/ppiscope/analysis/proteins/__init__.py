"""Questions about a few proteins: their associates, terms, links and paths."""
