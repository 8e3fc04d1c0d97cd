"""Simulated result tables, for trying ppiscope with no data of one's own."""

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.core.errors import UsageError
from ppiscope.data.export.table import Cell, Table
from ppiscope.present.presenter import Listing
from ppiscope.present.request import Request

EXAMPLE_KINDS = ("expression", "pull-down")
LABEL = "simulated"

_BYSTANDERS = 2000
_STRAY_HITS = 30
_INTERFERON = "STAT1 STAT2 IRF9 IRF7 ISG15 IFIT1 IFIT2 IFIT3 IFIT5 MX1 OAS1 OAS2 OAS3 RIGI IFIH1"
_REPLICATION = "MCM2 MCM3 MCM4 MCM5 MCM6 MCM7 CDC45 GINS1 GINS2 GINS4 ORC1 ORC2 ORC5 CDT1 CDC6"
_PREYS = {
    "EXOSC3": "EXOSC1 EXOSC2 EXOSC4 EXOSC5 EXOSC6 EXOSC7 EXOSC9 EXOSC10 MTREX MPHOSPH6",
    "ARPC2": "ACTR2 ACTR3 ARPC1B ARPC3 ARPC4 ARPC5 CTTN",
    "COPS5": "GPS1 COPS2 COPS3 COPS4 COPS6 COPS8 CUL4A DDB1",
}
_STICKY = "HSPA8 TUBB"

SimulatedRows = list[tuple[Cell, ...]]


def _bystanders(starter: Dataset, random: np.random.Generator, count: int) -> list[str]:
    numbers = random.choice(starter.network_size, count, replace=False)
    return [starter.protein(number).symbol for number in numbers.tolist()]


def _expression(starter: Dataset, random: np.random.Generator) -> Table:
    """Simulate a table in which interferon's targets go up, and replication goes down."""
    bystanders = _bystanders(starter, random, _BYSTANDERS)
    shifts = dict.fromkeys(bystanders, 0.0)
    shifts |= {gene: random.choice([-1.8, 1.8]) for gene in bystanders[:_STRAY_HITS]}
    shifts |= dict.fromkeys(_INTERFERON.split(), 3.0)
    shifts |= dict.fromkeys(_REPLICATION.split(), -2.2)
    rows: SimulatedRows = []
    for gene, shift in sorted(shifts.items()):
        change = shift + random.normal(0, 0.35)
        adjusted = min(20 * np.exp(-3.5 * abs(change) ** 1.5) * random.uniform(0.5, 2), 1)
        rows.append((gene, round(float(change), 2), float(f"{adjusted:.2g}"), LABEL))
    return Table.of_rows({"gene": str, "log2FoldChange": float, "padj": float, "origin": str}, rows)


def _pull_down(starter: Dataset, random: np.random.Generator) -> Table:
    """Simulate baits that each bring down their complex, two sticky proteins and two strays."""
    rows: SimulatedRows = []
    for bait, preys in _PREYS.items():
        bystanders = _bystanders(starter, random, 100)
        hits = {*preys.split(), *_STICKY.split(), *bystanders[:2]}
        for prey in sorted({*hits, *bystanders}):
            if prey in hits:
                fold = random.uniform(8, 90)
                fdr = random.uniform(0.001, 0.02)
            else:
                fold = random.uniform(0.5, 3)
                fdr = random.uniform(0.1, 0.7)
            rows.append((bait, prey, round(fold, 1), round(1 - fdr, 2), round(fdr, 3), LABEL))
    kinds = {"Bait": str, "Prey": str, "FoldChange": float, "SaintScore": float, "BFDR": float}
    return Table.of_rows({**kinds, "origin": str}, rows)


def example_table(starter: Dataset, kind: str = EXAMPLE_KINDS[0]) -> Listing:
    """Simulate a result table of human genes, to practise on.

    Args:
        starter: The starter, or another human dataset.
        kind: expression or pull-down.

    Returns:
        The table, to be saved.
    """
    if starter.species != "human":
        raise UsageError("The examples are of human genes.", "Leave out `db=`.")
    if kind not in EXAMPLE_KINDS:
        raise UsageError(f"There is no example {kind!r}.", f"Use {', '.join(EXAMPLE_KINDS)}.")
    simulate = _expression if kind == "expression" else _pull_down
    table = simulate(starter, np.random.default_rng(1))
    note = "This table is simulated. No experiment lies behind its numbers."
    return Listing(starter, table, Request("example", (kind,), {}), (note,))
