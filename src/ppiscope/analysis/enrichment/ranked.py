"""Enrichment by every row's value, with no cut."""

from collections.abc import Iterable

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.enrichment.enriched_sets import MAX_Q, enriched_sets
from ppiscope.analysis.enrichment.results import RankedEnrichment, set_options
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import takes_experiments
from ppiscope.analysis.experiments.strength import hits_by_direction
from ppiscope.analysis.gene_sets import ALL, SetsLike, chosen_libraries
from ppiscope.analysis.names.notes import species_note
from ppiscope.core.arrays import Ints
from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.settings import Settings

CORRELATION = 0.1  # between a set's genes, from sample to sample
CORRELATION_IF_NO_GENE_PASSES = 0.2

_STRONGEST = 300  # in each direction, of which a theme's new members are


@takes_experiments
def enrich_ranked(
    dataset: Dataset,
    table: Comparison,
    settings: Settings | None = None,
    *,
    sets: Iterable[SetsLike] = (),
    max_q: float = MAX_Q,
    fold: bool = True,
    monitor: Monitor = SILENT,
) -> RankedEnrichment:
    """Find the themes at both ends of a table's ranking, with no cut.

    This is the test of `enrich` over the strongest 25 to 800 rows of each sign. A set's genes rise
    and fall together between any samples, so its evidence is divided by a variance inflation, as in
    camera (Wu and Smyth 2012).

    Args:
        dataset: An open dataset.
        table: From `open_table`, or one of its comparisons. Every row that has a value counts,
            whatever the cut.
        settings: Only their evidence filter counts.
        sets, max_q, fold, monitor: As for `enrich`.

    Returns:
        The themes as `terms`, best first, each with its `direction` and leading `proteins`.
    """
    table.require_dataset(dataset)
    ranked, scope = _ranked_proteins(table), Scope.within(settings or Scope())
    libraries = chosen_libraries(dataset, sets or [ALL], scope, monitor)
    backgrounds = {library: library.universe(ranked) for library in libraries.values()}
    sides, remarks = hits_by_direction(table, is_cut=False), table.file_notes()
    correlation, q_values = CORRELATION, table.rows.q_values
    if not (np.isnan(q_values).all() or (q_values <= MAX_Q).any()):
        correlation = CORRELATION_IF_NO_GENE_PASSES
        remarks.append("No single row is significant, so a set needs stronger evidence.")
    terms, tried = enriched_sets(
        backgrounds, sides, max_q, fold=fold, correlation=correlation, monitor=monitor
    )

    remarks += [note for library in libraries.values() for note in library.notes]
    if table.species:
        remarks.append(species_note(dataset, table.entries))
    counts = f"{len(ranked):,} proteins were ranked by {table.value_label}, and are the background."
    options = {"ranked": True, **set_options(libraries, scope, max_q, fold)}
    request = table.request("enrich", options, ()).with_options(where=None, all_rows=None)
    hits = {
        own.direction: list(map(dataset.protein, own.proteins[:_STRONGEST].tolist()))
        for own in sides
    }
    return RankedEnrichment(
        dataset, request, terms, [*remarks, f"{counts} {tried}"], source=table, hits=hits
    )


def _ranked_proteins(table: Comparison) -> Ints:
    table.require_known_names()
    if not table.value_label:
        frame, advice = table.source.frame, "Give a table with a value for every gene."
        if frame and frame.numeric:
            advice = f"Choose it with `value=`: {frame.listed(frame.numeric)}."
        raise UsageError("Ranked enrichment needs a column of values.", advice)
    rows = table.rows.is_measured & ~np.isnan(table.rows.values) & (table.numbers >= 0)
    proteins = np.unique(table.numbers[rows])
    if len(np.unique(table.rows.values[rows])) < 2:
        cause = f"{len(proteins):,} known proteins have a {table.value_label}, and no two differ."
        raise UsageError(cause, "There is nothing to rank.")
    return proteins
