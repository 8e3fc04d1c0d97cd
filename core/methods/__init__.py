"""The ranking and clustering methods: one module each, and one entry here."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, TypeVar

from ppiscope.core.errors import UsageError
from ppiscope.core.methods.base import Clustering, Method, Ranking

M = TypeVar("M", bound=Method)


def _by_name(*class_paths: str) -> dict[str, Any]:
    """Import the classes given as "module:Class", and key them by their methods' names."""
    classes = (resolve_name(f"{__name__}.{path}") for path in class_paths)
    return {method_class.method: method_class for method_class in classes}


# The first of each is the default.
RANKINGS: dict[str, type[Ranking]] = _by_name(
    "ranking.blend:Blend",
    "ranking.mfinder:MFinder",
)
CLUSTERINGS: dict[str, type[Clustering]] = _by_name(
    "clustering.refined:Refined",
    "clustering.oiip:Oiip",
    "clustering.ipca:Ipca",
)


def choose_method(methods: Mapping[str, type[M]], values: Mapping[str, Any]) -> M:
    """Make a method's settings from plain values, such as those saved with a result.

    Args:
        methods: `RANKINGS` or `CLUSTERINGS`.
        values: The method's name under "method", by default the first, and its settings.

    Returns:
        The settings.
    """
    settings = dict(values)
    name = settings.pop("method", None) or next(iter(methods))
    if name not in methods:
        raise UsageError(f"There is no method {name!r}.", f"Use {', '.join(methods)}.")
    return methods[name].of(settings)
