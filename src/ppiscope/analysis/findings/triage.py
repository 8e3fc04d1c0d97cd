"""The findings of a list, or of each comparison of an experiment."""

from collections.abc import Iterable, Mapping
from typing import Any

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import EachComparison, each_comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.opening import listed_table, open_table
from ppiscope.analysis.findings.findings import Findings
from ppiscope.analysis.findings.groups import groups_beyond_chance
from ppiscope.analysis.names.match import Name
from ppiscope.analysis.result import Result
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.data.tables.cells.python_tables import is_python_table
from ppiscope.data.tables.reading import Reading

SEED = 1


def triage(
    dataset: Dataset,
    names: Iterable[Name | str] | Experiment | Comparison,
    settings: Weighting | None = None,
    *,
    choices: Mapping[str, str] | None = None,
    monitor: Monitor = SILENT,
    species: str | None = None,
    bait: str | None = None,
    seed: int = SEED,
) -> Findings | EachComparison[Findings]:
    """Find what the hits of an experiment have in common.

    Groups are connected modules that beat random lists of the same degrees, by a permutation test.

    Args:
        dataset: An open dataset.
        names: A table from `open_table` or one of its comparisons, a DataFrame, strings,
            or the names that `read_list` gives.
        settings: How edges are weighed.
        choices: For ambiguous or missing names, the protein that each is meant to be.
        monitor: Takes progress, and can cancel.
        species: As for `match_names`.
        bait: The protein that pulled these down, or which of a table's baits is meant.
        seed: Of the random lists that the hits are compared with.

    Returns:
        An entry for every hit, the `groups` that are beyond chance, the known `complexes`, the
        `candidates`, and with a bait its `pull_down`. With several comparisons, `each` holds
        these findings by name, for every one that has a hit.

    Example:
        >>> findings = triage(human, ["MCM2", "MCM3", "MCM4", "MCM5", "MCM6", "INS"])
        >>> len(findings.groups[0].members)
        5
    """
    given: dict[str, Any] = {"choices": choices, "species": species, "bait": bait}
    given = {name: value for name, value in given.items() if value}
    if is_python_table(names):
        names = open_table(dataset, names)
    if isinstance(names, Comparison):
        experiment = Experiment(names.sources).changed(comparison=names.name, **given)
    elif isinstance(names, Experiment):
        experiment = names.changed(**given)
    else:
        experiment = listed_table(dataset, names, Reading(**given), monitor=monitor)
    weighting = Weighting.within(settings or Weighting())

    def findings(comparison: Comparison, monitor: Monitor) -> Findings:
        comparison.require_dataset(dataset)
        comparison.require_known_names()
        if not comparison.rows.is_ranking:
            comparison.require_hits()
        groups, connectedness = groups_beyond_chance(comparison, weighting, seed, monitor)
        return Findings(dataset, weighting, comparison, seed, groups, connectedness)

    return each_comparison(experiment, findings, monitor)


def volcano(triage: Findings | EachComparison[Findings]) -> Result:
    """Set a table's values against its p-values.

    Args:
        triage: From `triage`, of a table that has both.

    Returns:
        A row for each of the table's, which `save` draws as a volcano plot with the groups named.
    """
    return triage.section("volcano")
