"""Choosing one of a list by typing or by arrows, and asking for a line of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from ppiscope.present.text.lines import line, wrapped
from ppiscope.present.text.styles import MUTED, STRONG
from ppiscope.tui.dialogs.base import TypingDialog
from ppiscope.tui.widgets.rows import Content, Row
from ppiscope.tui.widgets.text_box import TextBox


@dataclass(frozen=True)
class Option:
    """One of a picker's rows, with the value that choosing it gives."""

    label: str
    about: str
    value: Any


class Picker(TypingDialog):
    """A dialog that filters its options by the typed words, and closes with the chosen value."""

    HINT = "Enter choose"

    def __init__(
        self, title: str, options: Sequence[Option], current: Any = None, question: str = ""
    ) -> None:
        super().__init__(title, self._content)
        self._question = question
        self._options = options
        self.box = TextBox(placeholder="type to filter")
        values = [option.value for option in options]
        self.rows.cursor = values.index(current) if current in values else 0

    def _content(self, width: int) -> Content:
        typed = self.box.value.casefold().strip()
        longest_label = max(len(option.label) for option in self._options)
        column = min(longest_label, width * 3 // 4)

        def matches(option: Option) -> bool:
            text = f"{option.label} {option.about}".casefold()
            return all(word in text for word in typed.split())

        def exact_then_prefix(option: Option) -> tuple[bool, bool]:
            label = option.label.casefold()
            return label != typed, not label.startswith(typed)

        matching = sorted(filter(matches, self._options), key=exact_then_prefix)
        rows = [
            Row(line((f"{option.label:<{column}}  ", STRONG), (option.about, MUTED)), option.value)
            for option in matching
        ]
        if not rows:
            rows = [Row(line("Nothing matches."))]
        question = [*wrapped(self._question, width), line()] if self._question else []
        return Content.of(rows, question)

    def on_input_changed(self) -> None:
        if self.box.value or self.rows.content.count < len(self._options):
            self.rows.reload(0)

    def action_accept(self) -> None:
        self.rows.reload()
        if self.rows.value is not None:
            self.close(self.rows.value)


class Prompt(TypingDialog):
    """A dialog that asks for a line of text, and closes with it even if it is empty."""

    HINT = "Enter accept"
    BOX_IS_ON_TOP = False

    def __init__(self, title: str, advice: str | Text, value: str = "") -> None:
        super().__init__(title, lambda width: Content.message(wrapped(advice, width)), "small")
        self.box = TextBox(value)

    def action_accept(self) -> None:
        self.close(self.box.value.strip())
