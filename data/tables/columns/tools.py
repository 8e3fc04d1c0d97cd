"""The programs that write result tables, with one record for each.

A record says only what a table's structure and cells cannot. Its headings are compared without
case or punctuation, and may hold a `*` or a `?`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fnmatch import translate
from functools import cache, lru_cache

import numpy as np

from ppiscope.data.tables.cells.frame import Frame, heading_key


class AssayKind(StrEnum):
    """The kind of experiment that a table comes from."""

    UNKNOWN = ""
    EXPRESSION = "expression"
    SCREEN = "screen"
    PULL_DOWN = "pull-down"
    PROTEOMICS = "proteomics"


@dataclass(frozen=True)
class ScoreCut:
    """A score's customary cut, which holds in any table that has such a column."""

    words: str  # a pattern of the words of its heading
    sign: str
    limit: float
    assay: AssayKind


@dataclass(frozen=True)
class Tool:
    """What is known of one program's table."""

    name: str
    assay: AssayKind
    signature: tuple[str, ...]  # each of these heads some column
    names: tuple[str, ...] = ()  # the first of equally good ones is read
    values: tuple[str, ...] = ()  # they lie about 0, whatever their words say
    not_tests: tuple[str, ...] = ()  # their words name a test, but it is not the table's
    not_values: tuple[str, ...] = ()
    by: tuple[str, ...] = ()  # the labels of a comparison; of two, it is the first over the second
    cuts: tuple[ScoreCut, ...] = ()  # the preferred one first
    tested_if: tuple[str, str] | None = None  # a column, and what it holds in a tested row
    has_tails: bool = False  # it tests for a fall and for a rise apart
    lists_detected: bool = False  # with no test, its rows are the proteins that were seen
    drops_small_changes: bool = False  # by default, so its rows are not all that was tested
    overshoots: bool = False  # its adjusted p-values are not capped at 1
    has_common_headings: bool = False  # other tables have them too, among other words


_MAXQUANT_NAMES = ("Majority protein IDs", "Protein IDs", "Gene names")
_MAXQUANT_NOT_VALUES = ("Ratio ?L*", "Ratio ?M*", "Score")

# A table is the first tool's whose signature it has.
TOOLS = (
    Tool("DESeq2", AssayKind.EXPRESSION, ("baseMean", "log2FoldChange")),
    Tool("edgeR", AssayKind.EXPRESSION, ("logFC*", "logCPM*")),
    Tool("DEqMS", AssayKind.PROTEOMICS, ("sca.adj.pval",), not_tests=("adj.P.Val", "P.Value")),
    Tool("limma", AssayKind.EXPRESSION, ("AveExpr", "adj.P.Val")),
    Tool("GEO2R", AssayKind.EXPRESSION, ("ID", "adj.P.Val", "P.Value"), has_common_headings=True),
    Tool(
        "Cuffdiff",
        AssayKind.EXPRESSION,
        ("test_id", "status", "q_value"),
        names=("gene", "gene_id"),
        by=("sample_2", "sample_1"),
        tested_if=("status", "OK"),
    ),
    Tool("sleuth", AssayKind.EXPRESSION, ("qval", "se_b"), values=("b",)),
    Tool(
        "NOISeq", AssayKind.EXPRESSION, ("M", "D", "prob"), values=("M",), has_common_headings=True
    ),
    Tool("Seurat", AssayKind.EXPRESSION, ("*p_val_adj", "*pct.1"), drops_small_changes=True),
    Tool(
        "scanpy",
        AssayKind.EXPRESSION,
        ("names", "scores", "pvals*"),
        names=("names",),
        by=("group",),
    ),
    Tool("MAGeCK", AssayKind.SCREEN, ("id", "neg|fdr"), names=("id",), has_tails=True),
    Tool(
        "MAGeCK MLE",
        AssayKind.SCREEN,
        ("Gene", "*|wald-fdr"),
        names=("Gene",),
        values=("*|beta",),
        not_tests=("*|wald*",),
    ),
    Tool(
        "MAGeCK guides",
        AssayKind.SCREEN,
        ("sgrna", "Gene", "p.twosided"),
        names=("Gene",),
        not_tests=("p.low", "p.high"),
    ),
    Tool(
        "DrugZ",
        AssayKind.SCREEN,
        ("fdr_synth",),
        names=("GENE",),
        values=("normZ",),
        has_tails=True,
        overshoots=True,
    ),
    Tool(
        "BAGEL",
        AssayKind.SCREEN,
        ("GENE", "BF"),
        names=("GENE",),
        cuts=(ScoreCut("bf|bayes ?factor", ">", 5, AssayKind.SCREEN),),
        has_common_headings=True,
    ),
    Tool(
        "MiST",
        AssayKind.PULL_DOWN,
        ("Prey*", "MIST*"),
        names=("PreyGene", "Prey", "Preys"),
        cuts=(ScoreCut("mi ?st(?: ?score)?", ">=", 0.75, AssayKind.PULL_DOWN),),
    ),
    Tool(
        "SAINT",
        AssayKind.PULL_DOWN,
        ("Prey*", "SaintScore"),
        names=("PreyGene", "Prey"),
        cuts=(
            ScoreCut("saint ?score", ">=", 0.8, AssayKind.PULL_DOWN),
            ScoreCut("(?<!topo )avg ?p(?! val)", ">=", 0.8, AssayKind.PULL_DOWN),
        ),
    ),
    Tool(
        "Perseus",
        AssayKind.PROTEOMICS,
        ("*Significant*", "*test Difference*"),
        names=_MAXQUANT_NAMES,
        values=("*test Difference*",),
        not_values=_MAXQUANT_NOT_VALUES,
    ),
    Tool(
        "DIA-NN",
        AssayKind.PROTEOMICS,
        ("Protein.Group", "Protein.Names"),
        names=("Protein.Group", "Genes"),
        lists_detected=True,
    ),
    Tool(
        "MaxQuant",
        AssayKind.PROTEOMICS,
        ("*Protein IDs",),
        names=_MAXQUANT_NAMES,
        not_values=_MAXQUANT_NOT_VALUES,
        lists_detected=True,
    ),
    Tool(
        "DEP",
        AssayKind.PROTEOMICS,
        ("name", "ID", "*_p.adj", "*_ratio"),
        names=("name", "ID"),
        values=("*_ratio",),
        has_common_headings=True,
    ),
    Tool(
        "MSstats",
        AssayKind.PROTEOMICS,
        ("Protein", "Label", "adj.pvalue"),
        names=("Protein",),
        by=("Label",),
    ),
    Tool(
        "FragPipe",
        AssayKind.PROTEOMICS,
        ("Protein ID", "Protein Probability"),
        names=("Protein ID", "Gene"),
        lists_detected=True,
    ),
    Tool(
        "Spectronaut",
        AssayKind.PROTEOMICS,
        ("Comparison (group1/group2)", "AVG Log2 Ratio"),
        names=("Genes", "ProteinGroups"),
        by=("Comparison (group1/group2)",),
        drops_small_changes=True,
    ),
    Tool(
        "Spectronaut",
        AssayKind.PROTEOMICS,
        ("PG.ProteinGroups",),
        names=("PG.ProteinGroups", "PG.Genes"),
        lists_detected=True,
    ),
    Tool(
        "Proteome Discoverer",
        AssayKind.PROTEOMICS,
        ("Accession", "*PSMs*"),
        names=("Accession", "Gene Symbol"),
        lists_detected=True,
    ),
)
GSEA_RANKING = Tool("GSEA ranking", AssayKind.UNKNOWN, ())  # known by its file's name
NO_TOOL = Tool("", AssayKind.UNKNOWN, ())
# MiST's tables may hold SAINT's scores too, and then those decide.
SCORE_CUTS = [cut for tool in reversed(TOOLS) for cut in tool.cuts]

_GALAXYS_DESEQ2 = ("gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj")
_BETWEEN_WORDS = re.compile(r"[\W_]+")


def tool_of(frame: Frame) -> Tool:
    """Find the program that wrote a table, by its headings."""
    if frame.name.casefold().removesuffix(".gz").endswith(".rnk"):
        return GSEA_RANKING
    for tool in TOOLS:
        find = _headed_exactly if tool.has_common_headings else _headed_by
        if all(find(frame, pattern) for pattern in tool.signature):
            return tool
    return NO_TOOL


def headed(frame: Frame, patterns: Sequence[str]) -> list[int]:
    """Find the columns that have these headings, in the order of the patterns."""
    columns = (column for pattern in patterns for column in _headed_by(frame, pattern))
    return list(dict.fromkeys(columns))


def _headed_by(frame: Frame, pattern: str) -> list[int]:
    """Find the columns with just this heading, or else those that have words around it."""
    if columns := _headed_exactly(frame, pattern):
        return columns
    matches = _matcher(pattern).match
    headings = enumerate(frame.bare_headings)
    return [column for column, heading in headings if any(map(matches, _ends_of(heading)))]


def _headed_exactly(frame: Frame, pattern: str) -> list[int]:
    matches = _matcher(pattern).match
    headings = enumerate(frame.bare_headings)
    return [column for column, heading in headings if matches(_ends_of(heading)[0])]


@cache
def _matcher(pattern: str) -> re.Pattern[str]:
    parts = re.split(r"([*?])", pattern)
    keys = [part if part in ("*", "?") else heading_key(part) for part in parts]
    return re.compile(translate("".join(keys)))


@lru_cache(maxsize=1 << 16)
def _ends_of(heading: str) -> list[str]:
    """List the key of a whole heading, and then those of its first and of its last words."""
    words = _BETWEEN_WORDS.split(heading.casefold())
    starts = ("".join(words[:count]) for count in range(1, len(words)))
    ends = ("".join(words[count:]) for count in range(1, len(words)))
    return [heading_key(heading), *starts, *ends]


def with_known_headings(frame: Frame) -> Frame:
    """Give headings to Galaxy's DESeq2 table, whose statistic is its change over its error."""
    if any(frame.headings) or frame.width != len(_GALAXYS_DESEQ2):
        return frame
    change, error, statistic = (frame.numbers(column) for column in (2, 3, 4))
    known = np.isfinite(change + error + statistic)
    if known.any() and np.allclose(change[known], (error * statistic)[known], rtol=0.01, atol=1e-3):
        return replace(frame, headings=_GALAXYS_DESEQ2)
    return frame
