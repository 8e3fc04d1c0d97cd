"""These modules tell a gene name's form and species, and which of several claims to it wins."""
