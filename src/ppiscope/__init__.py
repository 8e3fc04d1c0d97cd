"""A terminal explorer for protein function. These are the main functions of `ppiscope.api`."""

from ppiscope.lazy import names_from_stub

__getattr__, __dir__, __all__ = names_from_stub(__name__, __file__)
