"""Tables as grids of cells, and the changes to them that must leave a reading as it is."""

import csv
import gzip
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from python_calamine import CalamineWorkbook

from ppiscope import api

# Conditions as papers and GEO's series name them.
CONDITIONS = [
    "wild type", "mutant vs wild type", "log phase", "stationary phase", "HPV positive",
    "triple negative", "upper airway", "lower lobe", "SD rats", "MAX knockout", "SE vs control",
    "beta cells", "TGF-beta 24h", "Delta variant", "T cells", "B cells", "P7", "p53 null", "Q111",
    "injection site", "high dose", "low oxygen", "CD4-", "RAW 264.7", "gene corrected", "class II",
    "day 3", "time 0", "siRNA 2", "guide 1", "cluster 5", "bait vs IgG", "Z line", "CI patients",
    "high count", "rank 1 tumours", "peptide pulsed", "adjacent normal",
    "F1 hybrid", "Down syndrome",
    "mean of 3", "total lysate", "protein diet", "BF", "FC receptor block", "up to 6 weeks",
]  # fmt: skip
UNTELLING_HEADINGS = ["x", "KO/WT", "result", "M", "treated", "V3", "arm", "readout"]


@dataclass(frozen=True)
class Grid:
    """`above` holds the titles over the header, and `header` is empty where there is none."""

    name: str
    header: list[str]
    rows: list[list[str]]
    above: tuple[list[str], ...] = ()

    def save(self, separator="\t"):
        path = Path(self.name)
        with path.open("w", newline="", encoding="utf-8") as file:
            lines = [*self.above, *filter(None, [self.header]), *self.rows]
            csv.writer(file, delimiter=separator).writerows(lines)
        return path


def grid_of(path, sheet=0, header_row=0):
    """Read a file without the product's reader. A `header_row` of None means no header."""
    if ".xls" in path.name:
        cells = CalamineWorkbook.from_path(path).get_sheet_by_index(sheet).to_python()
        rows = [[" ".join(str(cell).removesuffix(".0").split()) for cell in row] for row in cells]
    else:
        opener = gzip.open if path.suffix == ".gz" else open
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            lines = file.read().splitlines()
        rows = list(csv.reader(lines, delimiter="\t" if "\t" in lines[0] else ","))
    rows = [row for row in rows if any(row)]
    name = "table.rnk" if ".rnk" in path.name else "table.txt"
    if header_row is None:
        return Grid(name, [], rows)
    header = rows[header_row]
    padded = [row + [""] * (len(header) - len(row)) for row in rows[header_row + 1 :]]
    return Grid(name, header, padded, tuple(rows[:header_row]))


def shuffled(grid, chance, descriptions):
    return replace(grid, rows=chance.sample(grid.rows, len(grid.rows)))


def with_column(grid, heading, cells, chance):
    """Add a column anywhere but first, which is the place of row names."""
    width = len(grid.rows[0])
    at = chance.choice([width, chance.randint(1, width)])
    header = grid.header and [*grid.header[:at], heading, *grid.header[at:]]
    rows = [[*row[:at], cell, *row[at:]] for row, cell in zip(grid.rows, cells, strict=True)]
    return replace(grid, header=header, rows=rows)


def with_sparse_column(grid, chance, descriptions):
    remarks = chance.choice([["checked", "see blot"], ["x"], ["2", "11"], descriptions[:3]])
    cells = [chance.choice(remarks) if chance.random() < 0.05 else "" for _ in grid.rows]
    return with_column(grid, chance.choice(["note", "validated", "Comment"]), cells, chance)


def with_numeric_column(grid, chance, descriptions):
    heading, draw = chance.choice(
        [
            ("length", lambda: str(chance.randint(80, 5000))),
            ("exons", lambda: str(chance.randint(1, 12))),
            ("GC", lambda: f"{chance.uniform(0.3, 0.7):.3f}"),
            ("conservation", lambda: f"{chance.random():.3f}"),
            ("half life", lambda: f"{chance.lognormvariate(1, 1):.2f}"),
        ]
    )
    return with_column(grid, heading, [draw() for _ in grid.rows], chance)


def with_descriptive_column(grid, chance, descriptions):
    heading, texts = chance.choice(
        [
            ("description", descriptions),
            ("Protein function", descriptions),
            ("family", descriptions[:12]),
            ("location", ["nucleus", "cytoplasm", "membrane", "secreted"]),
        ]
    )
    return with_column(grid, heading, [chance.choice(texts) for _ in grid.rows], chance)


def with_words(grid, columns, chance, descriptions):
    """Add a condition, or two words of a real protein's description, to these headings."""
    words = chance.choice(descriptions).split()
    start = chance.randrange(len(words))
    phrase = chance.choice([chance.choice(CONDITIONS), " ".join(words[start : start + 2])])
    form = chance.choice(["{0} ({1})", "{0}_{1}", "{1} {0}", "{0} {1}"])
    header = [
        form.format(heading, phrase) if heading and column in columns else heading
        for column, heading in enumerate(grid.header)
    ]
    return replace(grid, header=header)


def renamed(grid, columns, chance):
    headings = dict(zip(columns, chance.sample(UNTELLING_HEADINGS, len(columns)), strict=True))
    return replace(grid, header=[headings.get(at, old) for at, old in enumerate(grid.header)])


def columns_named_in(grid, labels):
    """List the columns that a reading's labels mention, as "log2(FC)" mentions FC."""
    parts = {part for label in labels for part in label.split(" or ")}
    parts |= {re.sub(r"^log2\((.*)\)$|^adjusted (.*)", r"\1\2", part) for part in parts}
    return [column for column, heading in enumerate(grid.header) if heading.strip() in parts - {""}]


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a reading's analyses depend on, whatever its columns and comparisons are called."""

    counts: list[tuple]  # each comparison's hits, those that go up, its extent and its assay
    rows: list[list[tuple]] = field(repr=False)  # each row's name and verdicts
    values: np.ndarray = field(repr=False)

    def differences(self, other):
        """Name what differs. A value may be rounded otherwise, as a ratio is beside its log."""
        if self.counts != other.counts:
            return f"counts {self.counts[:3]} for {other.counts[:3]}"
        if self.rows != other.rows:
            return "names or verdicts"
        is_close = np.isclose(self.values, other.values, atol=0.05, equal_nan=True)
        return "" if is_close.all() else f"{(~is_close).sum()} values"


def outcome(experiment):
    comparisons = []
    for comparison in experiment.comparisons:
        rows = comparison.rows
        verdicts = list(zip(rows.names, rows.is_tested.tolist(), rows.is_hit.tolist(), strict=True))
        values = np.nan_to_num(rows.values, nan=-99).tolist()
        if rows.value_label == "rank":  # the order of its rows is all that it says
            values = [0] * len(values)
        verdicts, values = zip(*sorted(zip(verdicts, values, strict=True)), strict=True)
        counts = rows.hit_count, rows.hits_going(1), rows.is_whole, bool(rows.bait)
        comparisons.append((repr(counts), verdicts, values))
    counts, verdicts, values = zip(*sorted(comparisons), strict=True)
    return Outcome(counts, verdicts, np.concatenate(values))


def outcome_or_stop(dataset, grid, separator="\t"):
    try:
        return outcome(api.open_table(dataset, grid.save(separator)))
    except api.UnclearTableError as stop:
        return stop
