"""Telling whether a column that no heading names as a test could be one all the same."""

import re

import numpy as np

from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.known_columns import SIGNIFICANT

_POSTERIOR = r"\bprob(?!e)|posterior|ppde"
_HINTS_AT_A_TEST = re.compile(
    rf"anova|t.?test|signif|\bsig\b|pval|padj|fdr|qval|ppee|{_POSTERIOR}", re.I
)
_OTHER_FRACTIONS = re.compile(
    r"#|number|freq|frac|pct|perc|prop|%|ibaq|cover|corr|rho|r2|auc|abund|intens|count|spec|pep|"
    r"maf|\bgc\b|nsaf|empai|[tc]pm|[fr]pkm|mean|expr|ratio|weight|power|"
    r"(protein|peptide|localization).prob",
    re.I,
)
_SMALL_P = 0.005
_SELDOM = 0.02  # the chance that an even spread reaches so low
_EXCESS = 4  # times as many small values as an even spread has


def could_be_a_test(frame: Frame, column: int) -> bool:
    """Tell whether a column hints at a test, or holds fractions of which many are tiny."""
    heading = frame.bare_headings[column]
    numbers = frame.numbers(column)
    numbers = numbers[~np.isnan(numbers)]
    if _OTHER_FRACTIONS.search(heading) or not len(numbers) or numbers.min() < 0:
        return False
    if numbers.max() <= SIGNIFICANT:  # whatever it is, every row would pass
        return False
    if _HINTS_AT_A_TEST.search(heading):
        return True
    positive = numbers[numbers > 0]
    has_many_small = (positive <= _SMALL_P).sum() > 1 + _EXCESS * _SMALL_P * len(numbers)
    has_one_tiny = positive.min() * len(numbers) <= _SELDOM
    return bool(numbers.max() <= 1 and (has_many_small or has_one_tiny))


def is_high_when_significant(frame: Frame, column: int) -> bool:
    """Tell a probability of change, such as NOISeq's, from a p-value."""
    return bool(re.search(_POSTERIOR, frame.bare_headings[column], re.I))
