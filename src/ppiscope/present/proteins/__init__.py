"""The presenters of results about one protein or a few."""
