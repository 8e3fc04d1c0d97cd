"""The options of an analysis of hits, as a recorded command gives them."""

from os import fspath
from typing import Any

from ppiscope.analysis.enrichment.options import HitOptions


def changed_options(options: HitOptions) -> dict[str, Any]:
    """List the options of the themes that differ from their defaults."""
    defaults = _as_command_options(HitOptions())
    chosen = _as_command_options(options)
    return {name: value for name, value in chosen.items() if value != defaults[name]}


def _as_command_options(options: HitOptions) -> dict[str, Any]:
    return {
        "ranked": options.ranked,
        "sets": [fspath(name) for name in options.sets],
        "max_q": options.max_q,
        "no_fold": not options.fold,
    }
