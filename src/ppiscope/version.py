"""The installed version. It has a module of its own, as reading it slows a command's start."""

from importlib.metadata import version

__version__ = version("ppiscope")
