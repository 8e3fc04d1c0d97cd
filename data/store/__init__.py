"""This package reads and writes the dataset file, and holds all of ppiscope's SQL.

docs/datasets.md describes the format.
"""
