"""Which of a table's columns hold protein names. Headings and cells narrow them down first."""

import re
from collections.abc import Sequence
from functools import cached_property

from ppiscope.core.errors import Answer, UnclearTableError
from ppiscope.data.names.id_kinds import ENSEMBL_KINDS, usual_kind
from ppiscope.data.names.syntax import Identify, bare, members, set_aside_as
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.frame_reader import HIDDEN
from ppiscope.data.tables.cells.syntax import is_missing, is_value, number
from ppiscope.data.tables.cells.typed_lists import DECORATION
from ppiscope.data.tables.columns.baits import bait_column
from ppiscope.data.tables.columns.tools import GSEA_RANKING, headed, tool_of
from ppiscope.data.tables.name_headings import heads_gene_numbers, heads_names

_MOST_COMPARED = 60  # columns, so that a very wide table is not matched name by name
_NEARLY_AS_GOOD = 0.9
_FEW_LABELS = 0.25  # of another column's distinct cells
_SYMBOL_HEADING = re.compile(r"symbol|name|gene$", re.I)
_GENE_IN_A_DESCRIPTION = re.compile(r"\bGN=(\S+)")
_MARKED_IF_SET_ASIDE = ("Majority protein IDs", "Protein IDs", "Protein.Group", "Protein")


class NameColumns:
    """The columns that could hold names, and the protein that each of their sampled cells means."""

    def __init__(self, frame: Frame, identify: Identify) -> None:
        self.frame = frame
        self.identify = identify
        self.tool = tool_of(frame)
        self.named_by_tool = headed(frame, self.tool.names)
        self._samples: dict[int, Sequence[str]] = {}
        self._proteins: dict[int, list[int | None]] = {}
        self.candidates = self._by_structure()
        self.compared = self.candidates[:_MOST_COMPARED]

    def is_blank(self, cell: str) -> bool:
        """Tell whether a cell is empty, or a mark such as NA that is no gene's symbol."""
        return not cell or (is_missing(cell) and self.identify(cell) is None)

    def _sample(self, column: int) -> Sequence[str]:
        """Take evenly spaced cells in alphabetical order, so that the rows' order has no effect."""
        frame = self.frame
        if column not in self._samples:
            may_be_names = not frame.is_numeric(column) or heads_names(frame.bare_headings[column])
            cells = sorted(frame.columns[column]) if may_be_names else frame.columns[column]
            self._samples[column] = cells[:: frame.sample_step]
        return self._samples[column]

    def given(self, column: int) -> list[str]:
        return [cell for cell in self._sample(column) if not self.is_blank(cell)]

    def _by_structure(self) -> list[int]:
        frame = self.frame
        filled = [c for c in range(frame.width) if self.given(c) and frame.headings[c] != HIDDEN]
        if len(filled) > 1:
            filled = [column for column in filled if not frame.counts_rows(column)]
        if len(filled) == 1 or self.tool is GSEA_RANKING:
            return filled[:1]
        candidates = [column for column in filled if self._may_hold_names(column)]
        if any(map(self.looks_like_names, candidates)):
            return candidates
        # With no names anywhere else, the numbers under a plain "ID" are Entrez ids.
        ids = [column for column in filled if heads_names(frame.bare_headings[column])]
        return sorted({*candidates, *filter(self.holds_whole_numbers, ids)})

    def _may_hold_names(self, column: int) -> bool:
        if not self.frame.is_numeric(column):
            firsts = [members(cell)[0] for cell in self.given(column)]
            if 2 * sum(map(is_value, firsts)) <= len(firsts):
                return True
        heading = self.frame.bare_headings[column]
        says_so = heads_gene_numbers(heading) or column in self.named_by_tool
        return says_so and self.holds_whole_numbers(column)

    def holds_whole_numbers(self, column: int) -> bool:
        numbers = [cell for cell in self.given(column) if number(cell) is not None]
        return bool(numbers) and all(bare(cell).isdecimal() for cell in numbers)

    def _protein_in(self, cell: str) -> int | None:
        known = (self.identify(name) for name in (cell, *members(cell)) if name)
        return next((protein for protein in known if protein is not None), None)

    def proteins(self, column: int) -> list[int | None]:
        if column not in self._proteins:
            self._proteins[column] = list(map(self._protein_in, self._sample(column)))
        return self._proteins[column]

    def known_rows(self, column: int) -> int:
        return sum(protein is not None for protein in self.proteins(column))

    def known_proteins(self, column: int) -> int:
        return len(set(self.proteins(column)) - {None})

    def variety(self, column: int) -> int:
        return len(set(self.given(column)))

    def looks_like_names(self, column: int) -> bool:
        """Tell whether cells are varied single words, as names are in any species."""
        cells = self.given(column)
        return 2 * sum(" " in cell for cell in cells) < len(cells) < 2 * self.variety(column)

    def are_twins(self, first: int, second: int) -> bool:
        """Tell whether two columns name the same proteins, as an id and a symbol do."""
        if not (self.known_rows(first) and self.known_rows(second)):
            return False
        in_rows = (map(self._protein_in, self.frame.sample(column)) for column in (first, second))
        pairs = zip(*in_rows, strict=True)
        agree = [a == b for a, b in pairs if a is not None and b is not None]
        return 2 * sum(agree) > len(agree)

    def twins(self, column: int) -> list[int]:
        others = [other for other in self.compared if other != column]
        return [other for other in others if self.are_twins(column, other)]

    def stand_ins(self, column: int) -> list[int]:
        """List where a row's name is if this column has none: its twins, and then unknown ids."""
        unknown = [other for other in self.compared if not self.known_rows(other)]
        return [*self.twins(column), *(other for other in unknown if usual_kind(self.given(other)))]

    @cached_property
    def headed(self) -> list[int]:
        """The candidates whose headings say that they hold names."""
        headings = self.frame.bare_headings
        return [column for column in self.compared if heads_names(headings[column])]

    def sources_of_names(self, column: int) -> list[int]:
        """List the columns that `row_names` reads for this one, unless the user chose it."""
        has_blanks = any(map(self.is_blank, set(self.frame.columns[column])))
        stand_ins = self.stand_ins(column) if has_blanks else []
        described = self.better_described_in(column)
        return [column, *stand_ins, *([] if described is None else [described])]

    def row_names(self, column: int, is_chosen: bool = False) -> list[str]:
        """List each row's name, or "" for none. A column that the user chose has no stand-ins."""
        frame = self.frame
        tidied = {cell: self._tidied(cell) for cell in set(frame.columns[column])}
        names = [tidied[cell] for cell in frame.columns[column]]
        if not is_chosen:
            if "" in tidied.values():
                # An unnamed ORF has no symbol, and is the very hit that must not vanish.
                for other in self.stand_ins(column):
                    pairs = zip(names, frame.columns[other], strict=True)
                    names = [name or self._tidied(cell) for name, cell in pairs]
            if (other_column := self.better_described_in(column)) is not None:
                genes = map(_GENE_IN_A_DESCRIPTION.search, frame.columns[other_column])
                names = [gene[1] if gene else name for name, gene in zip(names, genes, strict=True)]
        for marked in self._marking_contaminants:
            # A contaminant's gene name must not count as a hit.
            pairs = zip(names, frame.columns[marked], strict=True)
            names = [cell if set_aside_as(cell) else name for name, cell in pairs]
        return names

    @cached_property
    def _marking_contaminants(self) -> list[int]:
        columns = headed(self.frame, _MARKED_IF_SET_ASIDE)
        return [column for column in columns if column in self.compared][:1]

    def _tidied(self, cell: str) -> str:
        if self.is_blank(cell):
            return ""
        plain = DECORATION.sub("", cell) if " " in cell else cell
        return cell if plain == cell or self.identify(cell) is not None else plain

    def better_described_in(self, column: int) -> int | None:
        """Find a column of FASTA headers whose GN= matches better than this column does."""
        for other in self.compared:
            genes = filter(None, map(_GENE_IN_A_DESCRIPTION.search, self._sample(other)))
            known = sum(self.identify(gene[1]) is not None for gene in genes)
            if _NEARLY_AS_GOOD * known > self.known_rows(column):
                return other
        return None

    def unclear(self, problem: str, columns: list[int]) -> UnclearTableError:
        frame = self.frame
        answers = [
            Answer("column", frame.labels[column], frame.examples(column)) for column in columns
        ]
        return UnclearTableError(f"{frame.name} {problem}.", answers)


def name_columns(columns: NameColumns) -> list[int]:
    """Find a table's column of names. There are several only if they name different proteins."""
    frame = columns.frame
    if not columns.candidates:
        raise columns.unclear("has no column of names", list(range(frame.width)))
    if of_tool := [column for column in columns.named_by_tool if column in columns.candidates]:
        most = max(map(columns.known_rows, of_tool))
        return [next(c for c in of_tool if columns.known_rows(c) >= _NEARLY_AS_GOOD * most)]
    candidates = _without_labels(columns)
    of_names = [column for column in columns.headed if column in candidates]
    if any(map(columns.known_rows, of_names)):
        likely = of_names
        merit = columns.known_rows
    else:
        # A column of a few repeated labels must not outscore the names, whatever they match.
        likely = candidates
        merit = columns.known_proteins
    if not any(map(merit, likely)) or (
        of_names and likely != of_names and _is_thin(columns, likely)
    ):
        return (of_names or list(filter(columns.looks_like_names, likely)) or likely)[:1]

    def preference(column: int) -> tuple[int, bool, str]:
        heading = frame.bare_headings[column]
        return merit(column), bool(_SYMBOL_HEADING.search(heading)), heading

    best = max(likely, key=preference)
    rivals = [c for c in likely if 2 * merit(c) >= merit(best) and not columns.are_twins(best, c)]
    # A stable id is safer than a symbol, which may since have passed to another gene.
    by_id = [
        column
        for column in likely
        if column not in rivals
        and merit(column) >= _NEARLY_AS_GOOD * merit(best)
        and usual_kind(columns.given(column)) in ENSEMBL_KINDS
    ]
    return sorted({max(by_id, key=preference, default=best), *rivals})


def _without_labels(columns: NameColumns) -> list[int]:
    """Leave out columns such as baits, which tell comparisons apart and are no row's name."""
    frame = columns.frame
    candidates = columns.compared
    if not any(frame.headings):
        return candidates
    of_names = columns.headed or [c for c in candidates if columns.looks_like_names(c)]
    most = max(map(columns.variety, of_names), default=0)
    bait = bait_column(frame) if len(of_names) > 1 else None

    def is_label(column: int) -> bool:
        variety = columns.variety(column)
        return variety < _FEW_LABELS * most and 2 * variety <= len(columns.given(column))

    return [column for column in candidates if column != bait and not is_label(column)]


def _is_thin(columns: NameColumns, likely: list[int]) -> bool:
    """Tell whether so few names match that they may be chance synonyms in a column of notes."""
    return 2 * max(map(columns.known_proteins, likely)) < len(columns.frame.sample(0))
