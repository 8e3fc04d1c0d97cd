"""Keep small JSON files, which only their owner can read, in the user's state folder."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from ppiscope.data.files.atomic import WriteError, replacing

_OWNER_ONLY = 0o700


def state_folder() -> Path:
    return platformdirs.user_state_path("ppiscope")


def read_state(path: Path) -> dict[str, Any]:
    """Return the saved values, or an empty dict if the file is missing or damaged."""
    try:
        saved = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return saved if isinstance(saved, dict) else {}


def write_state(path: Path, values: dict[str, Any]) -> None:
    with suppress(OSError, WriteError):  # a full home folder must not stop the app
        path.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        with replacing(path, is_private=True) as partial:
            partial.write_text(json.dumps(values, indent=1), "utf-8")


def fitting(saved: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """Return the saved values that have the same types as their defaults."""
    return {
        name: saved[name]
        for name, default in defaults.items()
        if isinstance(saved.get(name), type(default))
    }
