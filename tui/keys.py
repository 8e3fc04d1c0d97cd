"""Key bindings with their help. The footer, help, palette and docs are all made from these."""

from collections.abc import Iterable
from typing import Any

from textual.binding import Binding

_NAMES = {
    "backspace": "Bksp",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "slash": "/",
    "question_mark": "?",
    "colon": ":",
    "comma": ",",
    "full_stop": ".",
    "plus": "+",
    "minus": "-",
    "equals_sign": "=",
    "right_square_bracket": "]",
}


def key(keys: str, action: str, help_text: str, hint: str = "", priority: bool = False) -> Binding:
    """Bind keys to an action. `hint`, such as "e export", puts the key in the footer."""
    return Binding(keys, action, help_text, show=bool(hint), tooltip=hint, priority=priority)


def command(action: str, help_text: str) -> Binding:
    """Declare an action that has no key, and is run from the palette."""
    return Binding("", action, help_text, show=False)


def key_names(binding: Binding) -> str:
    """Return the name of a binding's first key. Its others only serve users' habits."""
    name = binding.key.partition(",")[0]
    if name in _NAMES:
        return _NAMES[name]
    return name if len(name) == 1 else name.title()


def own_bindings(owner: type[Any]) -> list[Binding]:
    """Return the keys with help text that a class declares itself, and does not inherit."""
    return [binding for binding in vars(owner).get("BINDINGS", ()) if binding.description]


def own_commands(owner: type[Any]) -> list[Binding]:
    """Return the palette's commands that a class declares itself, and does not inherit."""
    return list(vars(owner).get("BY_NAME", ()))


def hints(bindings: Iterable[Binding]) -> list[str]:
    """Return the footer's words for those bindings that have any."""
    return [binding.tooltip for binding in bindings if binding.show]
