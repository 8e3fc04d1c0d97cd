"""The presenters of evaluations."""
