"""A line for typing."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from ppiscope.tui.terminal.adapter import Resilient


class TextBox(Resilient, Input):
    """A one-line input that hands a pasted list or table to `pasted`."""

    def __init__(
        self, value: str = "", placeholder: str = "", pasted: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(value, placeholder, select_on_focus=False)
        self.cursor_blink = False  # blinking would keep an idle connection busy
        self._pasted = pasted

    def fill(self, text: str) -> None:
        """Replace the text, and put the cursor at its end."""
        self.value = text
        self.cursor_position = len(text)

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.strip()
        is_list_or_table = "\t" in text or len(text.splitlines()) > 1
        if self._pasted and is_list_or_table:
            event.prevent_default()
            event.stop()
            self._pasted(event.text)
