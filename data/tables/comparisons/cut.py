"""The record of what a row must satisfy to be a hit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ColumnTest:
    """A column is compared with a number or a text, as in padj<=0.05."""

    column: str
    sign: str
    operand: str  # as it was written
    is_absolute: bool = False

    def __str__(self) -> str:
        subject = f"abs({self.column})" if self.is_absolute else self.column
        return f"{subject}{self.sign}{self.operand}"


@dataclass(frozen=True)
class MarkedIn:
    """The table's own flag is set in any of some columns."""

    columns: tuple[str, ...]

    def __str__(self) -> str:
        return f"marked in {' or '.join(self.columns)}"


Criterion = ColumnTest | MarkedIn


@dataclass(frozen=True)
class Cut:
    """A hit meets every requirement, and it meets one by any of that requirement's criteria.

    A cut with no requirement is false. Its `str` reads like "padj<=0.05 and abs(logFC)>=1".
    """

    requirements: tuple[tuple[Criterion, ...], ...] = ()

    def requiring(self, *alternatives: Criterion) -> "Cut":
        """Return this cut with one more requirement, which any of the alternatives meets."""
        return Cut((*self.requirements, alternatives))

    def has_upper_limit_on(self, column: str) -> bool:
        """Tell whether any criterion has the form column<=number."""
        criteria = (criterion for alternatives in self.requirements for criterion in alternatives)
        tests = (criterion for criterion in criteria if isinstance(criterion, ColumnTest))
        return any(
            test.column == column and test.sign == "<=" and not test.is_absolute for test in tests
        )

    def __bool__(self) -> bool:
        return bool(self.requirements)

    def __str__(self) -> str:
        texts = (" or ".join(map(str, alternatives)) for alternatives in self.requirements)
        return " and ".join(texts)


NO_CUT = Cut()
