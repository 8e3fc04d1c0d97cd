"""How a user's table was read, in words, columns and commands."""
