"""Everything that words, tabulates, draws or saves a result.

The commands and the app use the names in `__init__.pyi`, which load on first use. They are no part
of the public API.
"""

from ppiscope.lazy import names_from_stub

__getattr__, __dir__, __all__ = names_from_stub(__name__, __file__)
