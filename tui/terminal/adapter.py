"""The app's driver, and the handling of errors, for which Textual has only private hooks."""

import os
import select
from typing import Any, cast

from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.drivers.linux_driver import LinuxDriver
from textual.filter import LineFilter
from textual.message import Message
from textual.message_pump import MessagePump

from ppiscope.present.drawing.terminal.canvas import to_ascii
from ppiscope.tui.errors import RECOVERABLE_ERRORS, describe
from ppiscope.tui.terminal.keystrokes import KeyParser, seconds_to_wait
from ppiscope.tui.terminal.screen_diff import CURSOR_MOVE, ScreenMirror

_POLL = 0.1  # seconds between the input thread's looks at whether it should end
_READ_SIZE = 1 << 16


class Resilient(MessagePump):
    """A mixin that shows a handler's expected error as a toast, where Textual would stop."""

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except RECOVERABLE_ERRORS as error:
            cast(AdaptedApp, self.app).tell(describe(error))

    @property
    def ascii_only(self) -> bool:
        return cast(AdaptedApp, self.app).wants_ascii


class AdaptedApp(Resilient, App[None]):
    """An app that runs on `TerminalDriver`, and keeps a fault for the log without printing it."""

    def __init__(self, ansi_color: bool | None, ascii_only: bool) -> None:
        self.wants_ascii = ascii_only
        super().__init__(driver_class=TerminalDriver, ansi_color=ansi_color)
        self.mirror = ScreenMirror()
        self.fault: Exception | None = None

    def tell(self, text: str) -> None:
        raise NotImplementedError

    def fail(self, error: Exception) -> None:
        """Show an expected error as a toast. Any other ends the app, and is kept in `fault`."""
        if isinstance(error, RECOVERABLE_ERRORS) and self._dom_ready:
            self.tell(describe(error))
        else:
            if self.fault is None:
                self.fault = error
            super()._handle_exception(error)

    def _handle_exception(self, error: Exception) -> None:
        self.fail(error)

    def _fatal_error(self) -> None:
        self.panic()  # with nothing to print, in place of Textual's pages of traceback


class TerminalDriver(LinuxDriver):
    """A driver that reads input through `KeyParser`, and writes only the cells that change."""

    def __init__(self, app: AdaptedApp, **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app

    def write(self, data: str) -> None:
        is_paint = CURSOR_MOVE.match(data)
        if is_paint:
            data = self.app.mirror.reduce(data, *self.app.size)
        super().write(data)

    def run_input_thread(self) -> None:
        parser = KeyParser()
        try:
            while not self.exit_event.is_set():
                for message in parser.parse(self._read_burst()):
                    self.process_message(message)
        except (EOFError, OSError):
            return  # the terminal has hung up, which `run_app` sees too
        except Exception as error:
            self.app.call_later(self.app.fail, error)

    def _read_burst(self) -> bytes:
        """Read until the bytes cannot be the start of a longer key or paste, or no more come."""
        burst = b""
        timeout = _POLL
        while timeout:
            readable, _, _ = select.select([self.fileno], [], [], timeout)
            if not readable:
                break
            chunk = os.read(self.fileno, _READ_SIZE)
            if not chunk:
                raise EOFError
            burst += chunk
            timeout = seconds_to_wait(burst)
        return burst


class AsciiFilter(LineFilter):
    """A filter that turns every line into ASCII, Textual's borders and toasts included."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
