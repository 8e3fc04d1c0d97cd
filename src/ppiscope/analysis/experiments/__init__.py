"""A user's own table or list, and which of its rows are hits."""
