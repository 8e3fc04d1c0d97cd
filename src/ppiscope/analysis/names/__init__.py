"""The only place where a user's name becomes a protein."""
