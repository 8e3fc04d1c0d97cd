"""The last step of reading a table: each comparison's rows, hits and background."""
