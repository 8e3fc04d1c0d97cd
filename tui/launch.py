"""Running the app so that, however it ends, the terminal is restored and nothing lingers."""

import asyncio
import os
import select
import signal
import sys
import threading
import time
from typing import NoReturn

from ppiscope.core.text import printable
from ppiscope.data.files.atomic import discard_partials
from ppiscope.data.files.crash import write_crash_log
from ppiscope.tui.app import PpiscopeApp, Start

_GRACE = 0.2  # seconds that background work, or a dead terminal, may delay the exit
_THREAD_TURN = 0.001  # seconds; at Python's 0.005, a paint waits on busy work too often


def run_app(start: Start, ascii_only: bool) -> None:
    """Run the app until it quits or its terminal hangs up, and then end the process."""
    sys.setswitchinterval(_THREAD_TURN)
    app = PpiscopeApp(start, ascii_only)

    def leave() -> None:
        app.post_call(app.leave)

    def thread_failed(failure: threading.ExceptHookArgs) -> None:
        error = failure.exc_value
        if isinstance(error, Exception):
            app.post_call(lambda: app.fail(error))

    def watch_terminal() -> None:
        """End the process on a hang-up, which may come with no signal."""
        poller = select.poll()
        poller.register(sys.stdin.fileno(), select.POLLHUP)
        poller.poll()
        app.save_state()
        leave()
        time.sleep(_GRACE)
        _exit_now(1)

    loop = asyncio.new_event_loop()
    for signal_number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
        # Unlike a plain handler, this wakes an idle loop.
        loop.add_signal_handler(signal_number, leave)
    threading.excepthook = thread_failed
    threading.Thread(target=watch_terminal, daemon=True).start()
    app.run(loop=loop)
    if app.fault:
        print(f"Error: {printable(write_crash_log(app.fault))}", file=sys.stderr, flush=True)
    for path in app.unsaved:
        print(f"Error: {printable(str(path))} was not saved.", file=sys.stderr, flush=True)
    app.explorer.tasks.wait(_GRACE)
    sys.stdout.flush()
    has_failed = bool(app.fault or app.unsaved)
    _exit_now(1 if has_failed else 0)


def _exit_now(code: int) -> NoReturn:
    """Exit without joining threads: one inside a parser or a socket cannot be stopped."""
    discard_partials()
    os._exit(code)
