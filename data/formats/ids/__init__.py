"""These modules read files that join one kind of name to another."""
