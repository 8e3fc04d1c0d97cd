"""What a user says of how a table is to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import fspath

from ppiscope.core.errors import UsageError

NONE = "none"  # in place of a column
LIST = "list"  # the column that says of which list a name is, where each list had its own
RANK = "rank"  # the value of a name in a list that only its order ranks

# A test may use these words, whatever a comparison's columns are called.
VALUE = "value"
SIGNIFICANCE = "significance"

# These stand in place of a background's file.
TESTED = "tested"
ANNOTATED = "annotated"


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The options for reading a table. They are the commands' options, and None is the default."""

    sheet: str | None = None
    column: str | None = None  # of names
    value: str | None = None  # a column, "log2(column)" or "none"
    significance: str | None = None  # a column, which is cut at 0.05
    where: Sequence[str] = ()
    all_rows: bool = False
    by: Sequence[str] = ()  # the columns that tell stacked comparisons apart, or "none"
    comparison: Sequence[str] = ()  # by default all
    bait: str | None = None  # LABEL, or LABEL=PROTEIN
    species: str | None = None
    background: str | None = None  # a file of what could have been a hit, "tested" or "annotated"
    background_column: str | None = None
    background_sheet: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)  # what unclear names mean

    def __post_init__(self) -> None:
        for name in ("where", "by", "comparison"):
            texts = getattr(self, name)
            if isinstance(texts, str):
                texts = [texts]
            object.__setattr__(self, name, tuple(texts))
        if self.background:
            object.__setattr__(self, "background", fspath(self.background))
        elif self.background_column or self.background_sheet:
            raise UsageError("`background_column=` and `background_sheet=` go with `background=`.")

    @property
    def background_file(self) -> str | None:
        """Return the background if it is a file, and otherwise None."""
        return None if self.background in (TESTED, ANNOTATED) else self.background

    @property
    def of_columns(self) -> dict[str, object]:
        """Return the options that concern the table's columns, by name."""
        names = "column", "value", "significance", "where", "all_rows", "by"
        return {name: getattr(self, name) for name in names}
