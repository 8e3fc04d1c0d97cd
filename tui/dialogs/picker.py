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
    label: str
    about: str
    value: Any


class Picker(TypingDialog):
    HINT = "Enter choose"

    def __init__(
        self, title: str, options: Sequence[Option], current: Any = None, question: str = ""
    ) -> None:
        super().__init__(title, self._content)
        self._question = question
        self._options, self.box = options, TextBox(placeholder="type to filter")
        self.rows.cursor = next(
            (index for index, option in enumerate(options) if option.value == current), 0
        )

    def _content(self, width: int) -> Content:
        typed = self.box.value.casefold().strip()
        column = min(max(len(option.label) for option in self._options), width * 3 // 4)

        def matches(option: Option) -> bool:
            text = f"{option.label} {option.about}".casefold()
            return all(word in text for word in typed.split())

        def remoteness(option: Option) -> tuple[bool, bool]:
            label = option.label.casefold()
            return label != typed, not label.startswith(typed)

        matching = sorted(filter(matches, self._options), key=remoteness)
        rows = [
            Row(line((f"{option.label:<{column}}  ", STRONG), (option.about, MUTED)), option.value)
            for option in matching
        ]
        question = [*wrapped(self._question, width), line()] if self._question else []
        return Content.of(rows or [Row(line("Nothing matches."))], question)

    def on_input_changed(self) -> None:
        if self.box.value or self.rows.content.count < len(self._options):
            self.rows.reload(0)

    def action_accept(self) -> None:
        self.rows.reload()
        if self.rows.value is not None:
            self.close(self.rows.value)


class Prompt(TypingDialog):
    """Asks for a line of text, and closes with it even if it is empty."""

    HINT = "Enter accept"
    BOX_IS_ON_TOP = False

    def __init__(self, title: str, advice: str | Text, value: str = "") -> None:
        super().__init__(title, lambda width: Content.message(wrapped(advice, width)), "small")
        self.box = TextBox(value)

    def action_accept(self) -> None:
        self.close(self.box.value.strip())
