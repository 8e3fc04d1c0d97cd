"""ppiscope's Python API. The app and the command line call these same functions.

Names load on first use, so that a command pays only for the modules that it needs.
__init__.pyi lists them.
"""

from ppiscope.lazy import names_from_stub

__getattr__, __dir__, __all__ = names_from_stub(__name__, __file__)
