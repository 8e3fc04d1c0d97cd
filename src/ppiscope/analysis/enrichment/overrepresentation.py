"""Which terms, pathways and complexes a group of proteins is enriched in."""

from collections.abc import Iterable

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import numbers_of
from ppiscope.analysis.enrichment.enriched_sets import MAX_Q, enriched_sets
from ppiscope.analysis.enrichment.ranked import enrich_ranked
from ppiscope.analysis.enrichment.results import Enrichment, Origin, set_options
from ppiscope.analysis.experiments.backgrounds import require_some_hit
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import takes_experiments
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.selection import (
    ProteinsLike,
    Selection,
    select,
    select_background,
)
from ppiscope.analysis.experiments.strength import hits_by_direction
from ppiscope.analysis.experiments.wording import cut_advice
from ppiscope.analysis.gene_sets import ALL, SetsLike, chosen_libraries
from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.settings import Settings
from ppiscope.core.stats.set_tests import Hits


@takes_experiments
def enrich(
    dataset: Dataset,
    proteins: ProteinsLike,
    settings: Settings | None = None,
    *,
    background: ProteinsLike | Experiment | None = None,
    max_q: float = MAX_Q,
    fold: bool = True,
    background_file: str | None = None,
    origin: Origin = Origin.LIST,
    sets: Iterable[SetsLike] = (),
    monitor: Monitor = SILENT,
) -> Enrichment:
    """Find the themes of some proteins: the few gene sets that tell their story.

    Hits that go up and down are taken apart. Each set has the one-sided hypergeometric test among
    the strongest hits, and the false discovery rate is that of Benjamini and Hochberg (1995), with
    an equal share for each library and direction.

    Args:
        dataset: An open dataset.
        proteins: The group, as names or `Protein`s; or a table, for the hits of each comparison.
            A ranking has none, and gets the test of `enrich_ranked`.
        settings: The evidence filter, and the one GO aspect to test if `sets` names none.
        background: The proteins that could have been in the group, as names or as a table's rows.
            By default the tested rows of `proteins`, or else as `origin` has it.
        max_q: The greatest corrected p-value to keep.
        fold: Fold the sets into themes. Otherwise all are listed, the most significant first.
        background_file: Where the names of `background` came from, for the recorded command.
        origin: How the group was chosen.
        sets: BP, MF, CC, complexes, a stored library, a GMT file or "all". With neither this nor
            `settings`, all.
        monitor: Takes progress, and can cancel.

    Returns:
        The themes as `terms`, best first, each with its `direction` and the sets `under` it.

    Example:
        >>> enrich(human, ["GINS1", "GINS2", "GINS3"], sets=["CC"]).terms[0].term.name
        'GINS complex'
    """
    scope = Scope.within(settings or Scope())
    sets = sets or [scope.aspect if settings else ALL]
    if isinstance(proteins, Comparison) and proteins.rows.is_ranking:
        if background is not None or proteins.background_file:
            raise UsageError("A ranking is its own background.", cut_advice(proteins.rows))
        return enrich_ranked(
            dataset, proteins, scope, sets=sets, max_q=max_q, fold=fold, monitor=monitor
        )
    group = select(dataset, proteins)
    source, remarks, recorded = group.table, list(group.notes), {}
    universe = source.background if source else None
    if background is not None:
        given = select_background(dataset, background)
        require_some_hit(universe := given.proteins, group.proteins)
        remarks += [
            *given.notes,
            f"The background is the {len(universe):,} proteins that were given.",
        ]
        recorded = _background_options(given, background_file)
    elif source and origin == Origin.LIST:
        remarks.append(source.background_note())
    libraries = chosen_libraries(dataset, sets, scope, monitor)
    backgrounds = {
        library: library.universe(numbers_of(universe))
        if universe
        else library.background(network_only=origin != Origin.LIST)
        for library in libraries.values()
    }
    numbers = numbers_of(group.proteins)
    sides = (
        hits_by_direction(source) if source else [Hits("", np.sort(numbers), np.ones(len(numbers)))]
    )
    terms, tried = enriched_sets(backgrounds, sides, max_q, fold=fold, monitor=monitor)

    is_counted = np.any([among.holds for among in backgrounds.values()], axis=0)
    remarks += [note for library in libraries.values() for note in library.notes]
    remarks.append(
        f"{is_counted[numbers].sum():,} of {len(numbers):,} proteins are annotated and in the "
        f"background of {is_counted.sum():,}. {tried}"
    )
    options = set_options(libraries, scope, max_q, fold) | recorded
    options["origin"] = None if origin == Origin.LIST else str(origin)
    hits = {side.direction: list(map(dataset.protein, side.proteins.tolist())) for side in sides}
    return Enrichment(
        dataset, group.request("enrich", options), terms, remarks, origin, source, hits
    )


def _background_options(given: Selection, file: str | None) -> dict[str, str | None]:
    if file or not (given.table and given.table.source.frame):
        return {"background": file}
    return {
        "background": given.table.source.path,
        "background_column": given.table.reading.column,
        "background_sheet": given.table.reading.sheet,
    }
