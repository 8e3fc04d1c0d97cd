"""An open dataset, and the proteins and terms in it."""
