"""Refuse to save a result over an input, a dataset or an unrelated file, even with force."""

import json
import os
from collections.abc import Collection
from pathlib import Path

from ppiscope.data.export.text import files_in_the_way
from ppiscope.data.files.atomic import WriteError, check_writable, naming_failures
from ppiscope.data.files.text import files_read
from ppiscope.data.store.file import is_ours

_RECORD_START = b'{\n "ppiscope": '


def check_destination(path: Path, force: bool, unread_inputs: Collection[Path] = ()) -> None:
    """Refuse to save to `path` if that would destroy anything but an earlier output.

    Files that this process has read count as inputs without being named.
    """
    in_the_way = files_in_the_way(path)
    inputs = [other for other in (*files_read, *unread_inputs) if os.access(other, os.F_OK)]
    for file in in_the_way:
        with naming_failures(file):
            if any(map(file.samefile, inputs)):
                raise WriteError(file, "it is one of the input files")
            if is_ours(file):
                raise WriteError(file, "it is a dataset")
            if file != path and file.is_file() and not _is_our_sidecar(file):
                reason = f"its record would replace {file.name}, which is another kind of file"
                raise WriteError(path, reason)
    for file in dict.fromkeys([*in_the_way, path]):
        check_writable(file, force)


def _is_our_sidecar(path: Path) -> bool:
    """Tell whether this is a TSV's sidecar. A result saved as JSON starts alike, but has rows."""
    with path.open("rb") as file:
        if file.read(len(_RECORD_START)) != _RECORD_START:
            return False
    try:
        return "rows" not in json.loads(path.read_bytes())
    except ValueError:
        return False
