"""A table reads the same however it is laid out, and whatever ordinary words its headings hold."""

import gzip
import os
from random import Random

import numpy as np
import pytest

import table_changes as changes
from ppiscope import api
from simulated_tables import LAYOUTS, ROWS
from support import DATA, needs_real_data

SEEDS = range(int(os.environ.get("INVARIANCE_SEEDS", 1)))
STACKING_HEADINGS = {"Bait", "cluster", "group", "comparison", "contrast", "Cell type"}
PLACES = {
    "spectronaut_candidates.xlsx": {"header_row": 2},
    "supp_santinha_mmc2.xlsx": {"sheet": 1},
    "supplement-mouse.xlsx": {"header_row": None},
}
NOT_ONE_TABLE = {"manifest.tsv", "supp_li_pancreas.xlsx"}


def real_files():
    """List every result table, and one of each layout among the converted experiments."""
    by_header = {}
    for path in sorted(DATA.glob("known-answers/**/*.gz")):
        with gzip.open(path, "rt") as lines:
            by_header.setdefault((path.name.split("_")[0], next(lines)), path)
    files = [*sorted(DATA.glob("results/*")), *sorted(DATA.glob("tables/*")), *by_header.values()]
    return [path for path in files if path.name not in NOT_ONE_TABLE]


TABLES = [
    *(pytest.param(layout, id=layout.__name__) for layout in LAYOUTS),
    *(pytest.param(path, id=path.name, marks=needs_real_data) for path in real_files()),
]


@pytest.fixture
def proteins(starter):
    return [starter.protein(number) for number in Random(1).sample(range(17_000), ROWS)]


@pytest.fixture
def descriptions(proteins):
    return [protein.description for protein in proteins if protein.description]


@pytest.fixture(params=TABLES)
def grid(request, proteins):
    source = request.param
    if callable(source):
        return source(api.symbols(proteins), np.random.default_rng(1))
    return changes.grid_of(source, **PLACES.get(source.name, {}))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_change_of_layout_alters_or_stops_a_reading(starter, grid, descriptions, seed):
    chance = Random(f"{seed}{grid.header}")
    clean = changes.outcome(api.open_table(starter, grid.save()))
    layouts = {
        changes.shuffled: ",",
        changes.with_sparse_column: ",",
        changes.with_numeric_column: "\t",
        changes.with_descriptive_column: ";",
    }
    for change, separator in layouts.items():
        changed = change(grid, chance, descriptions)
        found = changes.outcome(api.open_table(starter, changed.save(separator)))
        assert not found.differences(clean), f"{change.__name__}: {' | '.join(changed.header)}"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_change_of_heading_alters_a_reading_and_few_stop_it(starter, grid, descriptions, seed):
    chance = Random(f"{seed}{grid.header}")
    experiment = api.open_table(starter, grid.save())
    clean = changes.outcome(experiment)
    every = [comparison.rows for comparison in experiment.comparisons]
    values = changes.columns_named_in(grid, [rows.value_label for rows in every])
    tests = changes.columns_named_in(grid, [rows.significance_label for rows in every])
    stacking = [at for at, heading in enumerate(grid.header) if heading in STACKING_HEADINGS]
    names = changes.columns_named_in(grid, [every[0].name_label])
    figures = [at for at in range(len(grid.header)) if at not in (*names, *stacking)]
    worded = [
        changes.with_words(grid, columns, chance, descriptions)
        for columns in (values, tests, values + tests, figures, range(len(grid.header)))
    ]
    # A table whose only figure has lost its heading, as BAGEL's would, is rightly a ranking.
    values = [column for column in values if column not in tests]
    renamed = [changes.renamed(grid, columns, chance) for columns in (values, stacking) if columns]
    stops = []
    for changed in (*worded, *renamed):
        found = changes.outcome_or_stop(starter, changed) if changed != grid else clean
        if isinstance(found, api.UnclearTableError):
            stops.append((changed, found))
        else:
            assert not found.differences(clean), " | ".join(changed.header)
    stopped_by_words = [str(stop) for changed, stop in stops if changed in worded]
    assert 5 * len(stopped_by_words) <= len(worded), stopped_by_words
