"""The papers' evaluations, on gold standards that the user names. Nothing here feeds a method."""

from ppiscope.lazy import names_from_stub

__getattr__, __dir__, __all__ = names_from_stub(__name__, __file__)
