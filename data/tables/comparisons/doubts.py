"""The tables that cannot be read without their owner's word, and the answers that would do."""

import re
from typing import NoReturn

import numpy as np

from ppiscope.core.errors import Answer, UnclearTableError
from ppiscope.core.text import listed
from ppiscope.data.names.id_kinds import ACCESSIONS, usual_kind
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import SIGNIFICANT, KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.unknown_tests import is_high_when_significant
from ppiscope.data.tables.reading import ANNOTATED, NONE, TESTED, Reading
from ppiscope.data.tables.role_words import ColumnRole, HeadingWords, possible_roles

_MOST_DETECTED = 5000  # a matrix of more rows, from no known program, is likelier a whole genome
_MOST_OFFERED = 6
_LEAST_POSTERIOR = 0.9
_EVERY_ROW = Answer("all_rows", True, "every row is a hit")


def refuse_unclear_tests(roles: Roles, sets: list[ColumnSet], reading: Reading) -> None:
    """Stop where a table has rival tests, or a column that may be a better test than any known."""
    if not reading.comparison:
        _refuse_rival_tests(roles.frame, sets)
    known_tests = [columns.tests[0] for columns in sets if columns.tests]
    best = min((test.role for test in known_tests), default=ColumnRole.VERDICT)
    doubtful = [column for column in roles.unknown_tests if _could_beat(roles.frame, column, best)]
    if doubtful:
        answers = [answer for column in doubtful for answer in _ways_to_cut(roles, column)]
        answers += [Answer("significance", test.label) for test in known_tests]
        labels = listed([roles.frame.labels[column] for column in doubtful[:4]])
        cause = (
            f"In {roles.frame.name}, {labels} could be a test, but is not plainly any known kind."
        )
        raise UnclearTableError(cause, [*answers, _EVERY_ROW])


def _refuse_rival_tests(frame: Frame, sets: list[ColumnSet]) -> None:
    """Stop at several tests of one value, which are methods to choose from."""
    if len(sets) < 2 or not all(columns.tests and columns.values for columns in sets):
        return
    if len({columns.values[0].column for columns in sets}) == 1:
        tests = [columns.tests[0] for columns in sets]
        answers = [
            Answer("significance", test.label, frame.examples(test.column)) for test in tests
        ]
        cause = f"{frame.name} has several tests of {sets[0].values[0].label}."
        raise UnclearTableError(cause, answers)


def _could_beat(frame: Frame, column: int, best: ColumnRole) -> bool:
    """Tell whether a column would decide the hits. Stars beside a sound p-value would not."""
    roles = [words.role for words in possible_roles(frame.bare_headings[column])]
    return best == ColumnRole.VERDICT or (
        ColumnRole.ADJUSTED_P in roles and best > ColumnRole.ADJUSTED_P
    )


def _ways_to_cut(roles: Roles, column: int) -> list[Answer]:
    frame = roles.frame
    label = frame.labels[column]
    about = frame.examples(column)
    if not frame.is_numeric(column):
        return [Answer("where", f"{label}={frame.filled(column)[0]}", about)]
    as_percent = Answer("where", f"{label}<={100 * SIGNIFICANT:g}", f"if it is in percent: {about}")
    if not KnownColumn(frame, column, HeadingWords(ColumnRole.ADJUSTED_P)).fits_its_cells:
        least_log = -np.log10(SIGNIFICANT)
        as_log = Answer("where", f"{label}>={least_log:.1f}", f"if it is -log10 of p: {about}")
        return [as_log, as_percent]
    if re.search("%|percent", label, re.I):
        return [
            Answer("where", f"{label}<={SIGNIFICANT}", f"if it is a fraction: {about}"),
            as_percent,
        ]
    if is_high_when_significant(frame, column):
        return [Answer("where", f"{label}>={_LEAST_POSTERIOR}", f"it is a probability: {about}")]
    return [Answer("significance", label, about)]


def refuse_unclear_values(frame: Frame, sets: list[ColumnSet], reading: Reading) -> None:
    """Stop where an unused column could give the direction, and no other column does."""
    unclear = [columns for columns in sets if columns.possible_values]
    if not unclear:
        return
    values = unclear[0].possible_values[:_MOST_OFFERED]
    answers = [Answer("value", value.description, frame.examples(value.column)) for value in values]
    answers.append(Answer("value", NONE, "the hits have no direction"))
    if not unclear[0].tests and not reading.all_rows:
        answers.append(_EVERY_ROW)
    labels = list(dict.fromkeys(value.label for value in values))
    if len(labels) < len(values):
        cause = f"In {frame.name}, {labels[0]} could be a ratio or its logarithm."
    else:
        cause = f"In {frame.name}, {' or '.join(labels)} could say which way each row changed."
    raise UnclearTableError(cause, answers)


def refuse_matrix(roles: Roles) -> None:
    """Stop at a genome's worth of figures with no test and no value, such as raw counts."""
    frame = roles.frame
    rows = len(frame.lines)
    numbers = roles.other_numbers[:_MOST_OFFERED]
    if rows <= _MOST_DETECTED or not numbers or roles.tool.lists_detected or _has_accessions(frame):
        return
    answers = [Answer("value", frame.labels[column], "rank by it") for column in numbers]
    cause = f"{frame.name} has {rows:,} rows of numbers, and no test or change among them."
    raise UnclearTableError(cause, [*answers, _EVERY_ROW])


def _has_accessions(frame: Frame) -> bool:
    """Tell mass spectrometry, which goes by them and lists just the proteins that it saw."""
    texts = (column for column in range(frame.width) if not frame.is_numeric(column))
    return any(usual_kind(frame.filled(column)) is ACCESSIONS for column in texts)


def refuse_unknown_extent(test: KnownColumn) -> NoReturn:
    """Stop where a table may be whole or cut, since the background would differ."""
    start = f"In {test.frame.name}, no {test.label} is over {test.greatest:.2g}"
    if test.role == ColumnRole.ADJUSTED_P:
        answers = [
            Answer("background", TESTED, "it holds all that was tested"),
            Answer("background", ANNOTATED, "it was cut before"),
        ]
        raise UnclearTableError(f"{start}, so it may be whole or only its best rows.", answers)
    unadjusted = f"{test.label}<={SIGNIFICANT}"
    if test.words.log_base:
        unadjusted = f"abs({test.label})>={-np.log10(SIGNIFICANT):.1f}"
    answers = [Answer("where", unadjusted, "unadjusted"), _EVERY_ROW]
    raise UnclearTableError(f"{start}, so it is part of a table and cannot be adjusted.", answers)
