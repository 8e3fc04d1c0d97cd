"""The roles that a heading's words allow its column to have. Its cells then choose among them.

The words that are left over are the heading's label. They describe the experiment, as "wild type"
and "log phase" do, so they only ever pair the columns of one comparison.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache


class ColumnRole(IntEnum):
    """The tests come first, and then the values, each from the most to the least preferred."""

    ADJUSTED_P = 0
    SCORE = 1  # with a customary cut, such as a SaintScore of 0.8
    FLAG = 2  # such as Perseus's Significant
    RAW_P = 3
    VERDICT = 4  # up, down or neither
    LOG_RATIO = 5
    RATIO = 6
    EFFECT = 7
    STATISTIC = 8
    DIRECTION = 9  # up or down, with no size
    RANK = 10  # a place in a list, from 1

    @property
    def is_test(self) -> bool:
        return self <= ColumnRole.VERDICT

    @property
    def is_p_value(self) -> bool:
        return self in (ColumnRole.ADJUSTED_P, ColumnRole.RAW_P)

    @property
    def is_marked(self) -> bool:
        """Whether its cells are marks, such as + or up, and no numbers."""
        return self in (ColumnRole.FLAG, ColumnRole.VERDICT, ColumnRole.DIRECTION)

    @property
    def is_fold_change(self) -> bool:
        return self in (ColumnRole.LOG_RATIO, ColumnRole.RATIO)

    @property
    def is_change(self) -> bool:
        return self.is_fold_change or self == ColumnRole.EFFECT


class Preference(IntEnum):
    """The order in which the columns of one role are preferred."""

    NAMED_BY_TOOL = 0
    USUAL = 1
    FDR = 2
    Q_VALUE = 3
    UNUSUAL = 4
    FAMILY_WISE = 5
    UNSURE = 6


@dataclass(frozen=True)
class HeadingWords:
    """One reading of a heading: a role, and the other words as its label."""

    role: ColumnRole
    preference: Preference = Preference.USUAL
    label: tuple[str, ...] = ()
    label_spans: tuple[tuple[int, int], ...] = ()  # where those words stand in the heading
    log_base: float = 0  # of a p-value that is written as a logarithm
    is_percent: bool = False


_WORD = re.compile(
    r"(?i:(?:neg|minus)?log(?=p|q|fdr|adj|fc))"
    r"|(?<![A-Za-z])[A-Za-z]\d+"  # P7 and p53 are no p-values
    r"|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+%?|[%+]|[^\W\d_]"
    r"|(?<=[A-Za-z\d])-(?![A-Za-z\d(])"  # as in CD4-
)
_PERSEUS_PREFIX = re.compile(r"^[CNTM]: ")
_VALUE = r"(?: ?val(?:ue)?s?)"
_P = rf"p{_VALUE}?"
_ADJUSTED = r"adj(?:ust(?:ed)?)?"
_CORRECTED = r"corr(?:ected)?"
_LOG = r"(?:neg(?:ative)? ?|minus ?|[mn] ?)?(?:log|lg|ln)(?: (10|2))?"
_CHANGE = r"(?:fold ?changes?|fc|ratios?)"

_TESTS = [
    (ColumnRole.ADJUSTED_P, Preference.FAMILY_WISE, "fwer|bonferroni|bonf|holm|sidak"),
    (
        ColumnRole.ADJUSTED_P,
        Preference.USUAL,
        rf"{_P} ?(?:{_ADJUSTED}|{_CORRECTED}|bh|fdr)|(?:{_ADJUSTED}|{_CORRECTED}|bh|fdr) ?{_P}",
    ),
    (
        ColumnRole.ADJUSTED_P,
        Preference.FDR,
        "b?fdrs?|false discovery(?: rate)?|benjamini(?: hochberg)?",
    ),
    (ColumnRole.ADJUSTED_P, Preference.Q_VALUE, rf"q{_VALUE}"),
    (ColumnRole.ADJUSTED_P, Preference.UNUSUAL, rf"s{_VALUE}|lfsr"),
    (ColumnRole.RAW_P, Preference.USUAL, rf"p{_VALUE}|pr [tzf]|raw ?p"),
    (ColumnRole.RAW_P, Preference.UNUSUAL, "significance(?: [ab])?"),
]
_FLAG = "(?:is )?(?:significant|signif|sig|significance)"
_VERDICT = "regulation|regulated|direction|diff ?expressed|deg?|change|call|status|class|hits?"
_LOG_RATIO = (
    rf"(?:log|lg) ?(?:2 ?|10 )?(?:{_CHANGE}|fold|enrichment)|{_CHANGE} (?:in )?log(?: 2|$)|l2? ?fc"
)
_VALUES = [
    (ColumnRole.LOG_RATIO, Preference.USUAL, _LOG_RATIO),
    (ColumnRole.RATIO, Preference.USUAL, "fold ?changes?|fc|fold enrichment"),
    (ColumnRole.RATIO, Preference.UNUSUAL, "ratio|fold"),
    (
        ColumnRole.EFFECT,
        Preference.USUAL,
        "beta|difference|effect(?: size)?|estimate|coef(?:ficient)?",
    ),
    (ColumnRole.EFFECT, Preference.UNUSUAL, "diff|delta|change"),
    (ColumnRole.STATISTIC, Preference.USUAL, "stat|statistics?|z ?scores?|nes|metric"),
    (ColumnRole.STATISTIC, Preference.UNUSUAL, "scores?|t|z"),
]
_LONE_LETTER = re.compile(r"(?:^|[\W_]|log\d*)(p|q|bh)(?![^\W_])", re.I)
_LOG_OF_A_QUOTIENT = re.compile(r"log[ _]?2?\s*[(\[][^()]+/[^()]+[)\]]|log[ _]?2[ _]\S+/\S+", re.I)
# Beside the words that name a test, these are more words about it.
_ABOUT_A_TEST = re.compile(
    rf"{_P}|q{_VALUE}?|{_VALUE}|{_ADJUSTED}|{_CORRECTED}|bh|fdr|benjamini|hochberg|method"
)


def words_of(heading: str) -> tuple[str, ...]:
    """Split a heading at its punctuation and capitals, into words in lower case."""
    return _split(heading).words


@dataclass(frozen=True)
class _SplitHeading:
    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    def find(self, pattern: str) -> set[int]:
        """Find the first run of whole words that matches, and give their positions."""
        text = " ".join(self.words)
        match = _as_whole_words(pattern).search(text)
        if not match:
            return set()
        first = text.count(" ", 0, match.start())
        return set(range(first, first + match[0].count(" ") + 1))

    def reading(self, role: ColumnRole, preference: Preference, taken: set[int]) -> HeadingWords:
        others = [position for position in range(len(self.words)) if position not in taken]
        label = tuple(self.words[position] for position in others)
        spans = tuple(self.spans[position] for position in others)
        return HeadingWords(role, preference, label, spans)


@lru_cache(maxsize=256)
def _as_whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


@lru_cache(maxsize=1 << 16)
def _split(heading: str) -> _SplitHeading:
    prefix = _PERSEUS_PREFIX.match(heading)
    matches = list(_WORD.finditer(heading, prefix.end() if prefix else 0))
    words = tuple(match[0].casefold() for match in matches)
    return _SplitHeading(words, tuple(match.span() for match in matches))


def read_as(
    heading: str, pattern: str, role: ColumnRole, preference: Preference = Preference.USUAL
) -> HeadingWords | None:
    """Give a heading this role if it holds the pattern's words."""
    split = _split(heading)
    taken = split.find(pattern)
    return split.reading(role, preference, taken) if taken else None


@lru_cache(maxsize=1 << 16)
def possible_roles(heading: str) -> tuple[HeadingWords, ...]:
    """List the readings of a heading by its whole words, the most specific first."""
    readings = [
        *_as_p_value(heading),
        read_as(heading, _FLAG, ColumnRole.FLAG),
        read_as(heading, _VERDICT, ColumnRole.VERDICT),
        *_as_value(heading),
    ]
    return tuple(filter(None, readings))


def wholly_as_label(heading: str, role: ColumnRole) -> HeadingWords:
    """Give a role to a heading whose words do not name it."""
    return _split(heading).reading(role, Preference.UNSURE, set())


def names_a_figure(heading: str) -> bool:
    """Tell whether a heading plainly names a p-value or a fold change."""
    return any(
        (words.role.is_p_value or words.role.is_fold_change)
        and words.preference != Preference.UNSURE
        for words in possible_roles(heading)
    )


def _as_p_value(heading: str) -> Iterator[HeadingWords]:
    """Read a heading as a plain p-value, then as a percentage, and then as a logarithm."""
    split = _split(heading)
    if not (test := _test_named(heading)):
        return
    role, preference, taken = test
    for step, edge in ((-1, min(taken)), (1, max(taken))):
        position = edge + step
        while 0 <= position < len(split.words) and _ABOUT_A_TEST.fullmatch(split.words[position]):
            taken.add(position)
            position += step
    if role == ColumnRole.RAW_P and (adjustment := split.find(f"{_ADJUSTED}|bh")):
        role = ColumnRole.ADJUSTED_P
        taken |= adjustment
    if percent := split.find("%|percent"):
        yield replace(split.reading(role, preference, taken | percent), is_percent=True)
        return
    log = split.find(_LOG)
    log_words = [split.words[position] for position in sorted(log)]
    has_base = len(log_words) > 1 and log_words[-1].isdecimal()
    if not (has_base and max(log) + 1 == min(taken)):
        yield split.reading(role, preference, taken)
    if log and not log & split.find(_LOG_RATIO):
        base = math.e if log_words[-1].endswith("ln") else float(log_words[-1] if has_base else 10)
        yield replace(split.reading(role, preference, taken | log), log_base=base)


def _test_named(heading: str) -> tuple[ColumnRole, Preference, set[int]] | None:
    split = _split(heading)
    for role, preference, pattern in _TESTS:
        if taken := split.find(pattern):
            return role, preference, taken
    letter = _LONE_LETTER.search(heading)
    if not letter or not (taken := split.find(letter[1].casefold())):
        return None
    role = ColumnRole.RAW_P if letter[1] in "pP" else ColumnRole.ADJUSTED_P
    return role, Preference.UNSURE, taken


def _as_value(heading: str) -> Iterator[HeadingWords]:
    split = _split(heading)
    if _LOG_OF_A_QUOTIENT.search(heading) and not split.find(_CHANGE):
        yield split.reading(ColumnRole.LOG_RATIO, Preference.UNUSUAL, split.find("log(?: 2)?"))
    log2 = split.find("log 2")
    for role, preference, pattern in _VALUES:
        if not (taken := split.find(pattern)):
            continue
        if role == ColumnRole.RATIO and log2:  # as in "Ratio H/L (log2)"
            yield split.reading(ColumnRole.LOG_RATIO, Preference.USUAL, taken | log2)
        else:
            yield split.reading(role, preference, taken)
