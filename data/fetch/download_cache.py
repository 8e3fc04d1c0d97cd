"""Keep downloaded files for a week, so that one download serves several species."""

import hashlib
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from ppiscope.core.monitor import Monitor
from ppiscope.data.files.download import Remote, download
from ppiscope.data.files.text import open_text
from ppiscope.data.store import catalog

_SECONDS_PER_DAY = 24 * 3600
_KEPT_DAYS = 7


def age_in_days(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / _SECONDS_PER_DAY


class DownloadCache:
    """A folder of downloads, keyed by a hash of the GO release and the address."""

    def __init__(self, monitor: Monitor) -> None:
        self._folder = catalog.data_folder() / "downloads"
        self._monitor = monitor
        self._used: list[Path] = []
        self.go_release = ""
        self._remove_expired()

    def _remove_expired(self) -> None:
        for folder in self._folder.glob("*"):
            is_cache_entry = re.fullmatch(r"[0-9a-f]{16}", folder.name) is not None
            with suppress(FileNotFoundError):  # another fetch cleared it first
                if is_cache_entry and age_in_days(folder) > _KEPT_DAYS:
                    shutil.rmtree(folder, ignore_errors=True)

    def path(self, remote: Remote) -> Path:
        key = hashlib.sha256(f"{self.go_release} {remote.url}".encode()).hexdigest()[:16]
        return self._folder / key / remote.name

    def get(self, remote: Remote, refresh: bool = False) -> Path:
        """Return the path of a file, downloading it if it is absent or `refresh` is set."""
        path = self.path(remote)
        if refresh or not path.exists():
            download(remote, path, self._monitor)
        self._used.append(path)
        return path

    def discard(self, name: str) -> None:
        """Delete the files of this name that `get` has returned."""
        for path in self._used:
            if path.name == name:
                path.unlink(missing_ok=True)

    def search(self, remote: Remote, pattern: re.Pattern[str]) -> str:
        """Download a small file afresh, and return the pattern's first match or an empty string."""
        with open_text(self.get(remote, refresh=True)) as text:
            match = pattern.search("\n".join(text.head))
        return match.group() if match else ""
