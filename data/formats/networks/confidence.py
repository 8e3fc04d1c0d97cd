"""Decide whether a column of numbers in a user's network is a confidence."""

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
    remedy = parameter("min_score", "0")
    if not is_confidence:
        remedy = f"{parameter('confidence', column)} with {remedy}"
    return InputError(
        f"{file}: {column} is negative on some rows, which may be no interactions.",
        f"{remedy} leaves those rows out, and `confidence='none'` makes every row an edge.",
    )


def _settle_signs(interactions: Interactions, file: str, column: str) -> None:
    """Drop the negative rows of a column with both signs, which needs `min_score` to be set."""
    weights = np.array(interactions.confidence[interactions.first_row :])
    if not ((weights < 0).any() and (weights > 0).any()):
        return
    if interactions.options.min_score is None:
        raise signed_weights_error(file, column, is_confidence=True)
    interactions.drop_weak(0)


def settle_confidence(
    interactions: Interactions, file: str, column: str, *, has_heading: bool
) -> None:
    """Keep, rescale or discard the confidences of the file just read, and log which was done."""
    was_chosen = interactions.options.confidence is not None
    if has_heading or was_chosen:
        _settle_signs(interactions, file, column)
    rows = np.array(interactions.confidence[interactions.first_row :])
    values = rows[~np.isnan(rows)]
    if not len(values):
        if was_chosen:
            raise InputError(f"{file}: {column} holds no numbers.")
        return
    lowest = values.min()
    highest = values.max()
    is_out_of_range = lowest < 0 or highest > 1
    looks_like_p_values = not has_heading and np.median(values) < _P_VALUE_MEDIAN
    span = f"runs from {lowest:g} to {highest:g}"

    if not was_chosen and (is_out_of_range or looks_like_p_values):
        interactions.scale_confidence(nan)
        doubt = span if is_out_of_range else "looks like p-values"
        interactions.log.notes.append(
            f"{file}: {column} {doubt} and was not used as confidence; "
            "`confidence=` overrides that."
        )
        return
    if lowest < 0 or np.isinf(highest):
        raise InputError(f"{file}: {column} {span}, so it cannot be a confidence.")
    if highest > 1:
        interactions.scale_confidence(1 / highest)
        note = f"confidence is {column}, divided by its greatest value, {highest:g}."
    else:
        note = f"confidence is {column}."
    blank_rows = len(rows) - len(values)
    if blank_rows:
        note += f" {blank_rows:,} rows have none, and count as certain."
    interactions.log.notes.append(f"{file}: {note}")
