"""These modules read providers' file formats."""
