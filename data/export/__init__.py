"""This package defines a result's table, and writes it to files."""
