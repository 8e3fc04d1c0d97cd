"""Standard output and error that outlive their readers, as in `ppiscope build 2>&1 | head -1`."""

import io
import os
import sys
from typing import Any, TextIO


class _Outlet(io.FileIO):
    """A raw stream that drops all output after a failed write, and raises if not `tolerated`."""

    def __init__(self, descriptor: int, tolerated: type[OSError]) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._tolerated = tolerated
        self.is_abandoned = False

    def write(self, data: Any) -> int:
        if not self.is_abandoned:
            try:
                return super().write(data)
            except OSError as error:
                self.is_abandoned = True
                if not isinstance(error, self._tolerated):
                    raise
        return len(data)


def install() -> None:
    """Ignore a closed pipe on stdout and raise its other errors. Ignore every error on stderr."""
    stdout = sys.stdout or _null_stream()
    stderr = sys.stderr or _null_stream()
    sys.stdout = io.TextIOWrapper(
        io.BufferedWriter(_Outlet(stdout.fileno(), BrokenPipeError)),
        stdout.encoding if stdout.isatty() else "utf-8",
        errors="replace",
        line_buffering=stdout.isatty(),
    )
    sys.stderr = io.TextIOWrapper(
        io.BufferedWriter(_Outlet(stderr.fileno(), OSError)),
        stderr.encoding,
        errors="backslashreplace",
        line_buffering=True,
    )


def _null_stream() -> TextIO:
    """Open the null device, in place of a stream that was closed from the start, as by `2>&-`."""
    return os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)


def stdout_is_abandoned() -> bool:
    """Return whether a write to stdout has failed, so that more output would be dropped."""
    outlet = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(outlet, _Outlet) and outlet.is_abandoned
