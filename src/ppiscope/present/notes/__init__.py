"""The wording of each kind of note."""
