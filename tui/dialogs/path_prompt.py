"""Asking for a file, whose path completes as it is typed."""

from collections.abc import Callable
from os.path import commonprefix

from ppiscope.present.text.lines import line, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, PLAIN
from ppiscope.tui.dialogs.base import TypingDialog
from ppiscope.tui.keys import key
from ppiscope.tui.state.paths import completing
from ppiscope.tui.tasks import Tasks
from ppiscope.tui.widgets.rows import Content, Row
from ppiscope.tui.widgets.text_box import TextBox

_ROWS = 10


class PathPrompt(TypingDialog):
    """A dialog that closes with the typed text, or with the file that the arrows chose."""

    HINT = "Enter open  Tab complete  ↑↓ choose"
    BINDINGS = [key("tab", "complete", "", priority=True)]

    def __init__(
        self, tasks: Tasks, title: str, advice: str, pasted: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(title, self._content, "small")

        def close_and_paste(text: str) -> None:
            self.close(None)
            if pasted:
                pasted(text)

        self._tasks = tasks
        self._advice = advice
        self.box = TextBox(pasted=close_and_paste if pasted else None)
        self._is_choosing = False
        self.rows.styles.height = _ROWS

    def load(self) -> list[str]:
        return self._tasks.need(completing, self.box.value, id(self))

    def sync(self) -> None:
        self.rows.reload()

    def _content(self, width: int) -> Content:
        rows = []
        for path in self.load():
            name = path.rstrip("/").rpartition("/")[2]
            is_folder = path.endswith("/")
            text = line((f" {name}/", ACCENT)) if is_folder else line((f" {name}", PLAIN))
            rows.append(Row(text, path if self._is_choosing else None))
        return Content.of(rows, wrapped(line((self._advice, MUTED)), width))

    def _type(self, text: str) -> None:
        self.box.fill(text)
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self._is_choosing = False
        self.rows.reload(0)

    def action_move(self, step: int) -> None:
        if self._is_choosing:
            self.rows.action_move(step)
        else:
            self._is_choosing = True
            self.rows.reload(0)

    def action_complete(self) -> None:
        shared_start = commonprefix(self.load())  # noqa: RUF071  a shell completes by letters too
        if self.rows.value:
            self._type(self.rows.value)
        else:
            self._type(shared_start or self.box.value)

    def action_accept(self) -> None:
        chosen_path = self.rows.value
        if not chosen_path:
            self.close(self.box.value.strip() or None)
        elif chosen_path.endswith("/"):
            self._type(chosen_path)
        else:
            self.close(chosen_path)
