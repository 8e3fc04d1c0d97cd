"""The presenters of clusters."""
