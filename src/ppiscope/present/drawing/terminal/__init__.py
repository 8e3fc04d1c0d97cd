"""Networks and plots in characters."""
