"""Where the nodes of a small network go, whatever it is drawn on."""
