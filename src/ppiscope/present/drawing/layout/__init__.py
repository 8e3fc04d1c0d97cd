"""This package places the nodes of a small network, whatever it is drawn on."""
