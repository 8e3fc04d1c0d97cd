"""The second step of reading a table: which columns hold names, tests and values."""
