"""Small pieces of sentences, for notes and errors."""

import re
from collections.abc import Sequence

EXAMPLES = 5
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Replace the characters that could steer a terminal, end a TSV cell or break XML."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def examples(names: list[str]) -> str:
    """Join the first few names with commas, and say if there are others."""
    text = ", ".join(names[:EXAMPLES])
    if len(names) > EXAMPLES:
        text += " and others"
    return text


def listed(words: Sequence[str]) -> str:
    """Join one or more words, as in "a, b and c"."""
    *leading, last = words
    if not leading:
        return last
    return f"{', '.join(leading)} and {last}"


def count(amount: int, noun: str) -> str:
    """Write an amount with its noun, as in "1 hit" or "1,200 hits"."""
    ending = "" if amount == 1 else "s"
    return f"{amount:,} {noun}{ending}"
