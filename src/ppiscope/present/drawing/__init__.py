"""This package turns plain arrays and labels into terminal pictures and figures."""
