"""Append a CRC-32 to a file, and check it, to detect damage to any byte."""

import os
import zlib
from pathlib import Path
from typing import BinaryIO

_SEAL_BYTES = 4
_BLOCK = 1 << 18


def add_seal(path: Path) -> None:
    """Append the file's CRC-32. SQLite and zip readers both ignore what follows their data."""
    with path.open("rb+") as file:
        file.write(_seal_of(file, path.stat().st_size))


def is_intact(file: BinaryIO) -> bool:
    size = file.seek(0, os.SEEK_END)
    expected = _seal_of(file, size - _SEAL_BYTES)
    return file.read(_SEAL_BYTES) == expected


def _seal_of(file: BinaryIO, length: int) -> bytes:
    """Return the CRC-32 of the first `length` bytes, and leave the position just after them."""
    file.seek(0)
    crc = 0
    for start in range(0, length, _BLOCK):
        crc = zlib.crc32(file.read(min(_BLOCK, length - start)), crc)
    return crc.to_bytes(_SEAL_BYTES, "little")
