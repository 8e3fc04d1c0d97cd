"""The presenters of an experiment's findings, and the table of their sections."""
