"""Completing a path as it is typed."""

import os
from contextlib import suppress
from itertools import islice

from ppiscope import api
from ppiscope.tui.tasks import work

_MOST_LOOKED_AT = 20_000
_MOST_OFFERED = 200


def completions(typed: str) -> list[str]:
    """Return the paths that begin with the typed text. A folder's path ends in a slash."""
    folder, slash, start = typed.rpartition("/")
    expanded = os.path.expanduser(folder + slash)  # noqa: PTH111
    paths = []
    with suppress(OSError, ValueError), os.scandir(expanded or ".") as entries:
        for entry in islice(entries, _MOST_LOOKED_AT):
            is_hidden = entry.name.startswith(".") and not start
            if entry.name.startswith(start) and not is_hidden:
                ending = "/" if entry.is_dir() else ""
                paths.append(f"{folder}{slash}{entry.name}{ending}")
    return sorted(paths, key=str.casefold)[:_MOST_OFFERED]


@work("Looking for files", is_incidental=True)
def completing(monitor: api.Monitor, typed: str, asker: object) -> list[str]:
    """List the completions. `asker` is a cache key, so that a new prompt gets a fresh listing."""
    return completions(typed)
