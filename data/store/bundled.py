"""Unpack the starter, the human dataset in the package. starter/CREDITS.md has its sources."""

import hashlib
import lzma
import os
from contextlib import suppress
from pathlib import Path

from ppiscope.core.monitor import Monitor
from ppiscope.data.files.atomic import WriteError, replacing
from ppiscope.data.store.cache import cache_folder

NAME = "starter"
SPECIES = "human"
EDITION = "2023-11"  # of its network and annotations; others under this name would change results
FULL_NAME = f"{NAME}@{EDITION}"
TITLE = f"human starter, {EDITION}"
CURRENT_DATA = "ppiscope fetch human"

PACKED = Path(__file__).parents[1] / "starter" / "starter.db.xz"

_XZ_TRAILER = 64  # bytes that hold the checksum and length of the content
_DIGEST_DIGITS = 8
_BLOCK = 1 << 22


def is_name(db: str) -> bool:
    """Tell whether `db` names the starter, in this edition or any other."""
    return db.partition("@")[0] == NAME


def starter_path() -> Path:
    """Return the unpacked starter's path, named by a digest so that a new one is unpacked anew."""
    with PACKED.open("rb") as file:
        file.seek(-_XZ_TRAILER, os.SEEK_END)
        digest = hashlib.sha256(file.read()).hexdigest()
    return cache_folder() / f"{NAME}-{digest[:_DIGEST_DIGITS]}.db"


def unpack_starter(monitor: Monitor) -> None:
    """Put the starter in the cache, in place of a damaged or older one."""
    path = starter_path()
    packed_size = PACKED.stat().st_size
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(path, f"{error.strerror}; PPISCOPE_CACHE moves it") from error
    for older in path.parent.glob(f"{NAME}-{'[0-9a-f]' * _DIGEST_DIGITS}.db"):
        if older != path:  # which another process may have just unpacked
            with suppress(OSError):
                older.unlink()
    with (
        PACKED.open("rb") as packed,
        lzma.open(packed) as content,
        replacing(path, monitor=monitor) as partial,
        partial.open("wb") as file,
    ):
        while block := content.read(_BLOCK):
            monitor.step("Unpacking the starter", packed.tell(), packed_size)
            file.write(block)
