"""Download one file, with retries, and check it before anything relies on it."""

import os
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import httpx
import tenacity
import truststore

from ppiscope.core.errors import DownloadError, InputError
from ppiscope.core.monitor import Monitor
from ppiscope.data.files.atomic import replacing
from ppiscope.data.files.text import MOST_BYTES, CutOffError, TextFile, open_text

_ATTEMPTS = 4
_BACKOFF = tenacity.wait_exponential(1)  # 1, 2 and 4 seconds
_RATE_LIMIT_BACKOFF = tenacity.wait_exponential(30)  # such limits are commonly by the minute
_LONGEST_PAUSE = 15 * 60
_CANCEL_CHECK_SECONDS = 0.05
_BLOCK = 1 << 22
TAIL_BYTES = 100_000  # of the end of a file, for `Remote.ends_right`
_NOT_THERE = {403, 404, 410}  # object stores answer 403 for a missing file
_WORTH_RETRYING = {408, 425, 429, 500, 502, 503, 504}
BY_HAND = (
    "Save the files with a browser and run `ppiscope build --db NAME --network FILE "
    "--annotations FILE --ontology FILE`, or copy a dataset's .db file from another machine "
    "and give its path to `db=`."
)


@dataclass(frozen=True)
class Remote:
    """A remote is a file's URL, with the checks that its start and its end must pass."""

    url: str
    looks_right: Callable[[TextFile], bool]
    member: str = ""  # the wanted file, in a zip
    ends_right: Callable[[bytes], bool] = lambda tail: True
    retried: bool = True

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


class NotOfferedError(DownloadError):
    """The server works, but has no such file."""


class _PassingError(DownloadError):
    """Another attempt may succeed after this fault, once the pause given by `wait` is over."""

    def __init__(self, reason: str, wait: tenacity.wait.wait_base = _BACKOFF) -> None:
        super().__init__(reason)
        self.wait = wait


def download(remote: Remote, path: Path, monitor: Monitor) -> None:
    """Save a remote file at `path`. One already there stays until the new one is checked."""
    path.parent.mkdir(parents=True, exist_ok=True)
    attempts = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_PassingError),
        stop=tenacity.stop_after_attempt(_ATTEMPTS if remote.retried else 1),
        before_sleep=lambda state: _pause(state, remote, monitor),
        reraise=True,
    )
    try:
        with _client() as client, replacing(path) as partial:
            transfer = _Transfer(client, remote, partial, monitor)
            for attempt in attempts:
                with attempt:
                    transfer.receive()
                    _check(remote, partial, monitor)
    except DownloadError as error:
        kind = NotOfferedError if isinstance(error, NotOfferedError) else DownloadError
        cause = f"Could not download {remote.url}: {error.cause}."
        raise kind(cause, error.advice or BY_HAND) from error


def _pause(state: tenacity.RetryCallState, remote: Remote, monitor: Monitor) -> None:
    """Wait after a failed attempt. Unlike tenacity's own sleep, this can be cancelled."""
    assert state.outcome is not None
    error = state.outcome.exception()
    assert isinstance(error, _PassingError)
    seconds = error.wait(state)
    start = time.monotonic()
    while (waited := time.monotonic() - start) < seconds:
        monitor.step(f"{remote.name}: {error}; trying again in {seconds:.0f} s", waited, seconds)
        time.sleep(_CANCEL_CHECK_SECONDS)


def _retry_after(headers: httpx.Headers) -> float | None:
    """Parse Retry-After, a number or a date, into seconds (RFC 9110, section 10.2.3)."""
    asked = headers.get("Retry-After", "")
    if asked.isdecimal():
        return float(asked)
    until = parsedate_tz(asked)
    if until is None:
        return None
    # The server's own clock says how far off its date is, even if ours is wrong.
    server_date = parsedate_tz(headers.get("Date", ""))
    now = mktime_tz(server_date) if server_date else time.time()
    return mktime_tz(until) - now


def _refusal(reply: httpx.Response) -> DownloadError:
    """Return the error for an HTTP status. Its class decides whether to try again."""
    reason = f"the server answered {reply.status_code} {reply.reason_phrase}"
    if reply.status_code in _NOT_THERE:
        return NotOfferedError(reason)
    if reply.status_code not in _WORTH_RETRYING:
        return DownloadError(reason)
    asked = _retry_after(reply.headers)
    if asked is None:
        is_rate_limit = reply.status_code == HTTPStatus.TOO_MANY_REQUESTS
        return _PassingError(reason, _RATE_LIMIT_BACKOFF if is_rate_limit else _BACKOFF)
    if asked > _LONGEST_PAUSE:
        return DownloadError(reason, f"It asks you to try again in {asked / 60:,.0f} minutes.")
    return _PassingError(reason, tenacity.wait_fixed(max(asked, 1)))


def _client() -> httpx.Client:
    # GO's servers refuse library user agents. httpx takes proxies from the environment.
    headers = {"User-Agent": f"ppiscope/{version('ppiscope')}"}
    # An institution's proxy signs with a certificate that only the system's store holds.
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.Client(headers=headers, follow_redirects=True, timeout=60, verify=trusted)
    except (ValueError, httpx.InvalidURL, ImportError) as error:  # the last: a SOCKS proxy
        variables = " or ".join(name for name in os.environ if name.lower().endswith("_proxy"))
        cause = f"the proxy setting in {variables} cannot be used ({str(error).rstrip('.')})"
        raise DownloadError(cause, "Mend or unset that variable.") from error


@dataclass
class _Transfer:
    """A transfer resumes a broken download with a Range request, if the file is unchanged."""

    client: httpx.Client
    remote: Remote
    path: Path
    monitor: Monitor
    validator: str = ""  # the ETag or date of the part that has come

    def receive(self) -> None:
        self.monitor.step(f"Downloading {self.remote.name}")
        offset = self.path.stat().st_size if self.validator else 0
        headers = {}
        if offset:
            headers = {"Range": f"bytes={offset}-", "If-Range": self.validator}
        try:
            with self.client.stream("GET", self.remote.url, headers=headers) as reply:
                resumes = reply.headers.get("Content-Range", "").startswith(f"bytes {offset}-")
                if reply.status_code == HTTPStatus.PARTIAL_CONTENT and resumes:
                    self._save(reply, offset)
                elif reply.status_code == HTTPStatus.OK:
                    self._save(reply, offset=0)
                else:
                    raise _refusal(reply)
        except (httpx.TransportError, httpx.DecodingError) as error:
            raise _PassingError(str(error).rstrip(".") or type(error).__name__) from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise DownloadError(str(error).rstrip(".")) from error
        self.validator = ""  # if it fails its check, it is got anew

    def _save(self, reply: httpx.Response, offset: int) -> None:
        """Write the reply's body after the `offset` bytes that the file already has."""
        headers = reply.headers
        if "Content-Encoding" in headers:
            self.validator = ""  # it cannot be resumed, since a range counts the encoded bytes
        else:
            self.validator = headers.get("ETag", headers.get("Last-Modified", ""))
        length = int(headers.get("Content-Length", 0))
        total = offset + length if length else 0
        with self.path.open("ab" if offset else "wb") as file:
            for chunk in reply.iter_bytes():
                if max(total, file.tell()) > MOST_BYTES:
                    raise DownloadError("it is over the limit of 20 GB")
                file.write(chunk)
                done = offset + reply.num_bytes_downloaded
                so_far = "" if total else f"{done // 10**6} MB"
                self.monitor.step(f"Downloading {self.remote.name}", done, total, so_far)


def _check(remote: Remote, path: Path, monitor: Monitor) -> None:
    """Read a download to its end, and raise if it is empty, of the wrong kind or cut off."""
    try:
        with open_text(path, member=remote.member) as text:
            if not text.start:
                raise _PassingError("it is empty")
            if text.first_line.lstrip().startswith("<"):
                raise NotOfferedError("the server sent a web page in place of the file")
            if not remote.looks_right(text):
                raise DownloadError("it is not the kind of file expected")
            tail = b""
            while block := text.binary.read(_BLOCK):
                monitor.step(f"Checking {remote.name}")
                tail = (tail + block)[-TAIL_BYTES:]
    except InputError as error:
        kind = _PassingError if isinstance(error, CutOffError) else DownloadError
        raise kind(error.cause.replace(path.name, "it").rstrip(".")) from error
    if not remote.ends_right(tail):
        raise _PassingError("it is cut off")
