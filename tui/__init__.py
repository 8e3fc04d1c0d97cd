"""The Textual app.

What its first screen does without is listed in __init__.pyi, and loads on first use.
"""

from ppiscope.lazy import names_from_stub

__getattr__, __dir__, __all__ = names_from_stub(__name__, __file__)
