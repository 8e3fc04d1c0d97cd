"""The presenters of themes."""
