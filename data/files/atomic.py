"""Write a file atomically, by renaming, so that a kill or a full disk leaves the old one whole."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ppiscope.core.errors import PpiscopeError
from ppiscope.core.monitor import SILENT, Monitor

_SUFFIX = ".ppiscope-partial"
_ABANDONED_AFTER = 24 * 3600  # seconds
_OWNER_ONLY = 0o600
_LEFT_TO_UMASK = 0o666

_partials: set[Path] = set()


class AlreadyExistsError(PpiscopeError):
    """The destination exists, and the user has not asked to replace it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists.", "Choose another name, or pass `force=`.")


class WriteError(PpiscopeError):
    """A file could not be written, and whatever was at its path is unchanged."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"Cannot write {path}: {reason}.", "Nothing was changed.")


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """Report whatever the system refuses as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from error


@contextmanager
def replacing(
    path: Path, overwrite: bool = True, monitor: Monitor = SILENT, is_private: bool = False
) -> Iterator[Path]:
    """Yield a new, empty file beside `path`, which takes its place only on success."""
    with naming_failures(path):
        old = _replaceable_file(path, overwrite)
        target = Path(os.path.realpath(path))
        _remove_abandoned(target.parent)
        partial = target.with_name(f".{os.urandom(8).hex()}{_SUFFIX}")
        try:
            _partials.add(partial)
            # A replacement stays private until it takes on the old file's permissions.
            mode = _OWNER_ONLY if old or is_private else _LEFT_TO_UMASK
            partial.touch(mode, exist_ok=False)
            yield partial
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            old = _replaceable_file(path, overwrite)  # again, as the writing may have taken long
            if old and not is_private:
                _copy_access(old, partial)
            monitor.commit()
            partial.replace(target)
        finally:
            _discard(partial)


def check_writable(path: Path, overwrite: bool) -> None:
    """Refuse before long work what `replacing` would refuse after it."""
    with naming_failures(path):
        _replaceable_file(path, overwrite)
        if not os.access(path.resolve().parent, os.W_OK):
            raise WriteError(path, "its folder is missing or read-only")


def discard_partials() -> None:
    """Delete unfinished files, before an exit that does not wait for their writers."""
    for partial in list(_partials):
        _discard(partial)


def _discard(partial: Path) -> None:
    with suppress(OSError):
        partial.unlink()
    _partials.discard(partial)


def _replaceable_file(path: Path, overwrite: bool) -> os.stat_result | None:
    """Return the status of any file at `path`, and raise if it may not be replaced."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise WriteError(path, "it is a pipe, a device or a folder")
    if not overwrite:
        raise AlreadyExistsError(path)
    return status


def _copy_access(old: os.stat_result, partial: Path) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if partial.stat().st_gid != old.st_gid:
        try:
            os.chown(partial, -1, old.st_gid)
        except OSError:  # the old group's rights must not pass to another group
            mode &= ~stat.S_IRWXG
    partial.chmod(mode)


def _remove_abandoned(folder: Path) -> None:
    """Delete what a killed process left behind."""
    for leftover in folder.glob(f".*{_SUFFIX}"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER:
                leftover.unlink()
