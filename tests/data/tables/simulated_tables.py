"""Seeded tables in the layouts that labs use, for a clone that has no real ones."""

import numpy as np
from scipy.stats import false_discovery_control, norm

from table_changes import Grid

ROWS = 600


def contrast(generator):
    """Draw one comparison's figures, with a tenth of its genes changed."""
    is_changed = generator.random(ROWS) < 0.1
    error = generator.uniform(0.2, 0.4, ROWS)
    change = generator.normal(0, error) + is_changed * generator.choice([-2, 2], ROWS)
    p_values = 2 * norm.sf(np.abs(change / error))
    return change, error, p_values, false_discovery_control(p_values)


def grid(columns, is_kept=None):
    cells = [[f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in column]
             for column in columns.values()]  # fmt: skip
    rows = list(map(list, zip(*cells, strict=True)))
    if is_kept is not None:
        rows = [row for row, keeps in zip(rows, is_kept, strict=True) if keeps]
    return Grid("table.txt", list(columns), rows)


def one_under_another(grids):
    return Grid("table.txt", grids[0].header, [row for part in grids for row in part.rows])


def deseq2(genes, generator):
    change, error, raw, adjusted = contrast(generator)
    columns = {"gene": genes, "baseMean": generator.lognormal(5, 2, ROWS), "log2FoldChange": change}
    return grid(columns | {"lfcSE": error, "stat": change / error, "pvalue": raw, "padj": adjusted})


def cut_ratios(genes, generator):
    change, _, _, adjusted = contrast(generator)
    return grid({"Symbol": genes, "Fold change": 2**change, "FDR": adjusted}, adjusted <= 0.05)


def side_by_side(genes, generator):
    columns = {"gene": genes}
    for label in ("drug", "heat", "cold"):
        change, _, raw, adjusted = contrast(generator)
        columns |= {f"logFC.{label}": change, f"PValue.{label}": raw, f"FDR.{label}": adjusted}
    return grid(columns)


def stacked(genes, generator):
    parts = []
    for label in ("drug", "heat", "cold"):
        change, _, _, adjusted = contrast(generator)
        columns = {"contrast": [label] * ROWS, "gene": genes, "logFC": change, "FDR": adjusted}
        parts.append(grid(columns))
    return one_under_another(parts)


def markers(genes, generator):
    parts = []
    for label in range(6):
        change, _, raw, adjusted = contrast(generator)
        columns = {"p_val": raw, "avg_log2FC": change, "pct.1": generator.random(ROWS)}
        columns |= {"p_val_adj": adjusted, "cluster": [label] * ROWS, "gene": genes}
        parts.append(grid(columns, (change > 0.25) & (raw < 0.1)))
    return one_under_another(parts)


def pull_downs(genes, generator):
    parts = []
    for bait in ("MCM2", "CDC45", "GINS1"):
        change, _, _, adjusted = contrast(generator)
        adjusted = np.where(change > 0, adjusted, 0.8)
        columns = {"Bait": [bait] * ROWS, "PreyGene": genes, "AvgSpec": generator.random(ROWS) * 40}
        columns |= {"NumReplicates": [2] * ROWS, "SaintScore": 1 - adjusted}
        columns |= {"FoldChange": 2**change, "BFDR": adjusted, "boosted_by": [""] * ROWS}
        parts.append(grid(columns, generator.random(ROWS) < 0.6))
    return one_under_another(parts)


def screen(genes, generator):
    change, error, _, _ = contrast(generator)
    columns = {"id": genes, "num": [4] * ROWS}
    for tail, raw in (("neg", norm.cdf(change / error)), ("pos", norm.sf(change / error))):
        columns |= {f"{tail}|p-value": raw, f"{tail}|fdr": false_discovery_control(raw)}
        columns |= {f"{tail}|rank": raw.argsort().argsort() + 1, f"{tail}|lfc": change}
    return grid(columns)


def guides(genes, generator):
    change, _, _, adjusted = contrast(generator)
    targets = np.repeat(genes[: ROWS // 4], 4)
    ids = [f"{gene}_sg{row % 4}" for row, gene in enumerate(targets)]
    return grid({"sgRNA": ids, "Gene": targets, "LFC": change, "FDR": adjusted})


LAYOUTS = [deseq2, cut_ratios, side_by_side, stacked, markers, pull_downs, screen, guides]
