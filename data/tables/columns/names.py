"""Which of a table's columns hold protein names. Headings and cells narrow them down first."""

import re
from collections.abc import Callable, Sequence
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

    def filled_sample(self, column: int) -> list[str]:
        """List the sampled cells that are not blank."""
        return [cell for cell in self._sample(column) if not self.is_blank(cell)]

    def _by_structure(self) -> list[int]:
        """List the columns that could hold names, judging by their cells and their headings."""
        frame = self.frame
        shown = (column for column in range(frame.width) if frame.headings[column] != HIDDEN)
        filled = [column for column in shown if self.filled_sample(column)]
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
            first_members = [members(cell)[0] for cell in self.filled_sample(column)]
            if 2 * sum(map(is_value, first_members)) <= len(first_members):
                return True
        heading = self.frame.bare_headings[column]
        says_so = heads_gene_numbers(heading) or column in self.named_by_tool
        return says_so and self.holds_whole_numbers(column)

    def holds_whole_numbers(self, column: int) -> bool:
        numbers = [cell for cell in self.filled_sample(column) if number(cell) is not None]
        return bool(numbers) and all(bare(cell).isdecimal() for cell in numbers)

    def _protein_in(self, cell: str) -> int | None:
        known = (self.identify(name) for name in (cell, *members(cell)) if name)
        return next((protein for protein in known if protein is not None), None)

    def proteins(self, column: int) -> list[int | None]:
        if column not in self._proteins:
            self._proteins[column] = list(map(self._protein_in, self._sample(column)))
        return self._proteins[column]

    def known_rows(self, column: int) -> int:
        """Count the sampled cells that name a protein."""
        return sum(protein is not None for protein in self.proteins(column))

    def known_proteins(self, column: int) -> int:
        """Count the distinct proteins that the sampled cells name."""
        return len(set(self.proteins(column)) - {None})

    def variety(self, column: int) -> int:
        """Count the distinct cells of the sample."""
        return len(set(self.filled_sample(column)))

    def looks_like_names(self, column: int) -> bool:
        """Tell whether cells are varied single words, as names are in any species."""
        cells = self.filled_sample(column)
        are_mostly_words = 2 * sum(" " in cell for cell in cells) < len(cells)
        return are_mostly_words and len(cells) < 2 * self.variety(column)

    def are_twins(self, first: int, second: int) -> bool:
        """Tell whether two columns name the same proteins, as an id and a symbol do."""
        if not (self.known_rows(first) and self.known_rows(second)):
            return False
        in_first = map(self._protein_in, self.frame.sample(first))
        in_second = map(self._protein_in, self.frame.sample(second))
        pairs = zip(in_first, in_second, strict=True)
        agree = [left == right for left, right in pairs if left is not None and right is not None]
        return 2 * sum(agree) > len(agree)

    def twins(self, column: int) -> list[int]:
        others = [other for other in self.compared if other != column]
        return [other for other in others if self.are_twins(column, other)]

    def stand_ins(self, column: int) -> list[int]:
        """List where a row's name is if this column has none: its twins, and then unknown ids."""
        unknown = [other for other in self.compared if not self.known_rows(other)]
        return [
            *self.twins(column),
            *(other for other in unknown if usual_kind(self.filled_sample(other))),
        ]

    @cached_property
    def headed(self) -> list[int]:
        """List the candidates whose headings say that they hold names."""
        headings = self.frame.bare_headings
        return [column for column in self.compared if heads_names(headings[column])]

    def sources_of_names(self, column: int) -> list[int]:
        """List the columns that `row_names` reads for this one, unless the user chose it."""
        sources = [column]
        if any(map(self.is_blank, set(self.frame.columns[column]))):
            sources += self.stand_ins(column)
        described = self.better_described_in(column)
        if described is not None:
            sources.append(described)
        return sources

    def row_names(self, column: int, is_chosen: bool = False) -> list[str]:
        """List each row's name, or "" for none. A column that the user chose has no stand-ins."""
        frame = self.frame
        tidied = {cell: self._tidied(cell) for cell in set(frame.columns[column])}
        names = [tidied[cell] for cell in frame.columns[column]]
        if not is_chosen:
            if "" in tidied.values():
                names = self._with_blanks_filled(names, column)
            names = self._with_described_genes(names, column)
        for marked in self._marking_contaminants:
            # A contaminant's gene name must not count as a hit.
            pairs = zip(names, frame.columns[marked], strict=True)
            names = [cell if set_aside_as(cell) else name for name, cell in pairs]
        return names

    def _with_blanks_filled(self, names: list[str], column: int) -> list[str]:
        """Fill blanks from other columns. An unnamed ORF has no symbol, and must not vanish."""
        for stand_in in self.stand_ins(column):
            pairs = zip(names, self.frame.columns[stand_in], strict=True)
            names = [name or self._tidied(cell) for name, cell in pairs]
        return names

    def _with_described_genes(self, names: list[str], column: int) -> list[str]:
        """Replace names by the GN= of their FASTA headers, if those match better."""
        described = self.better_described_in(column)
        if described is None:
            return names
        genes = map(_GENE_IN_A_DESCRIPTION.search, self.frame.columns[described])
        return [gene[1] if gene else name for name, gene in zip(names, genes, strict=True)]

    @cached_property
    def _marking_contaminants(self) -> list[int]:
        columns = headed(self.frame, _MARKED_IF_SET_ASIDE)
        return [column for column in columns if column in self.compared][:1]

    def _tidied(self, cell: str) -> str:
        """Strip a bullet or a remark in brackets, unless the cell is a name as it stands."""
        if self.is_blank(cell):
            return ""
        if " " not in cell:
            return cell
        plain = DECORATION.sub("", cell)
        if plain == cell or self.identify(cell) is not None:
            return cell
        return plain

    def better_described_in(self, column: int) -> int | None:
        """Find a column of FASTA headers whose GN= matches better than this column does."""
        for other in self.compared:
            genes = filter(None, map(_GENE_IN_A_DESCRIPTION.search, self._sample(other)))
            known = sum(self.identify(gene[1]) is not None for gene in genes)
            if _NEARLY_AS_GOOD * known > self.known_rows(column):
                return other
        return None

    def unclear(self, problem: str, columns: list[int]) -> UnclearTableError:
        """Make the error that offers each of these columns as the column of names."""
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
        enough = _NEARLY_AS_GOOD * max(map(columns.known_rows, of_tool))
        return [next(column for column in of_tool if columns.known_rows(column) >= enough)]
    candidates = _without_labels(columns)
    headed_as_names = [column for column in columns.headed if column in candidates]
    if any(map(columns.known_rows, headed_as_names)):
        return _best_and_rivals(columns, headed_as_names, columns.known_rows)
    if not any(map(columns.known_rows, candidates)):
        name_like = list(filter(columns.looks_like_names, candidates))
        return (headed_as_names or name_like or candidates)[:1]
    if headed_as_names and _is_thin(columns, candidates):
        return headed_as_names[:1]
    # A column of a few repeated labels must not outscore the names, whatever they match.
    return _best_and_rivals(columns, candidates, columns.known_proteins)


def _best_and_rivals(
    columns: NameColumns, likely: list[int], merit: Callable[[int], int]
) -> list[int]:
    """List the column of most merit, and any that name other proteins at least half as well."""

    def preference(column: int) -> tuple[int, bool, str]:
        heading = columns.frame.bare_headings[column]
        return merit(column), bool(_SYMBOL_HEADING.search(heading)), heading

    best = max(likely, key=preference)
    contenders = (column for column in likely if 2 * merit(column) >= merit(best))
    rivals = [column for column in contenders if not columns.are_twins(best, column)]
    # A stable id is safer than a symbol, which may since have passed to another gene.
    by_id = [
        column
        for column in likely
        if column not in rivals
        and merit(column) >= _NEARLY_AS_GOOD * merit(best)
        and usual_kind(columns.filled_sample(column)) in ENSEMBL_KINDS
    ]
    return sorted({max(by_id, key=preference, default=best), *rivals})


def _without_labels(columns: NameColumns) -> list[int]:
    """Leave out columns such as baits, which tell comparisons apart and are no row's name."""
    frame = columns.frame
    candidates = columns.compared
    if not any(frame.headings):
        return candidates
    of_names = columns.headed or list(filter(columns.looks_like_names, candidates))
    most_variety = max(map(columns.variety, of_names), default=0)
    bait = bait_column(frame) if len(of_names) > 1 else None

    def is_label(column: int) -> bool:
        variety = columns.variety(column)
        repeats = 2 * variety <= len(columns.filled_sample(column))
        return variety < _FEW_LABELS * most_variety and repeats

    return [column for column in candidates if column != bait and not is_label(column)]


def _is_thin(columns: NameColumns, likely: list[int]) -> bool:
    """Tell whether so few names match that they may be chance synonyms in a column of notes."""
    return 2 * max(map(columns.known_proteins, likely)) < len(columns.frame.sample(0))
