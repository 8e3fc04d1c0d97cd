"""The papers' evaluations, on gold standards that the user names. Nothing here feeds a method."""
