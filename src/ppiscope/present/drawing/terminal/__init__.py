"""This package draws networks and plots in characters."""
