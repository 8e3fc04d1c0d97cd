"""Where a dataset's parts come from."""

from __future__ import annotations

from rich.text import Text

from ppiscope import api
from ppiscope.present.text.lines import line, wrapped
from ppiscope.present.text.styles import MUTED

_ROLE_WIDTH, _RELEASE_WIDTH = 13, 14


def credit_lines(dataset: api.Dataset, width: int) -> list[Text]:
    lines = []
    for role, release, credit in dataset.credits:
        first, *rest = wrapped(
            line(release.ljust(_RELEASE_WIDTH), (f"  {credit}", MUTED)), width - _ROLE_WIDTH
        )
        lines.append(line((f" {role}".ljust(_ROLE_WIDTH), MUTED)) + first)
        lines += [line(" " * _ROLE_WIDTH) + part for part in rest]
    return lines
