"""Deciding whether a column of numbers in a user's network is a confidence."""

import re
from math import nan

import numpy as np

from ppiscope.core.errors import InputError
from ppiscope.core.parameters import parameter
from ppiscope.data.formats.networks.interactions import Interactions

SCORE_HEADING = re.compile(
    r"^(?!.*(\b[pqe]\W?val|_[pqe]_?val|fdr|\bz\W?score)).*(score|weight|conf)", re.I
)
_P_VALUE_MEDIAN = 0.05  # unnamed numbers that mostly lie under it look like p-values


def signed_weights_error(file: str, column: str, *, is_confidence: bool) -> InputError:
    """Make the error for negative weights, which may mean that a pair does not belong together."""
    positive = parameter("min_score", "0")
    if not is_confidence:
        positive = f"{parameter('confidence', column)} with {positive}"
    return InputError(
        f"{file}: {column} is negative on some rows, which may be no interactions.",
        f"{positive} leaves those rows out, and `confidence='none'` makes every row an edge.",
    )


def _settle_signs(interactions: Interactions, file: str, column: str) -> None:
    weights = np.array(interactions.confidence[interactions.first_row :])
    if not ((weights < 0).any() and (weights > 0).any()):
        return
    if interactions.options.min_score is None:
        raise signed_weights_error(file, column, is_confidence=True)
    interactions.drop_weak(0)


def settle_confidence(interactions: Interactions, file: str, column: str, named: bool) -> None:
    """Keep, rescale or discard the numbers just read, and say which."""
    asked = interactions.options.confidence is not None
    if named or asked:
        _settle_signs(interactions, file, column)
    rows = np.array(interactions.confidence[interactions.first_row :])
    values = rows[~np.isnan(rows)]
    if not len(values):
        if asked:
            raise InputError(f"{file}: {column} holds no numbers.")
        return
    low, high = values.min(), values.max()
    doubt = ""
    if low < 0 or high > 1:
        doubt = f"runs from {low:g} to {high:g}"
    elif not named and np.median(values) < _P_VALUE_MEDIAN:
        doubt = "looks like p-values"
    if asked and (low < 0 or np.isinf(high)):
        raise InputError(f"{file}: {column} {doubt}, so it cannot be a confidence.")
    if asked and high > 1:
        interactions.scale_confidence(1 / high)
        note = f"confidence is {column}, divided by its greatest value, {high:g}."
    elif asked or not doubt:
        note = f"confidence is {column}."
    else:
        interactions.scale_confidence(nan)
        note = f"{column} {doubt} and was not used as confidence; `confidence=` overrides that."
    if (asked or not doubt) and (blank := len(rows) - len(values)):
        note += f" {blank:,} rows have none, and count as certain."
    interactions.log.notes.append(f"{file}: {note}")
