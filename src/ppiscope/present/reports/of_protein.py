"""The chapters of a report on one protein."""

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.analysis.proteins.associates import Association
from ppiscope.analysis.proteins.links import Link, find_link
from ppiscope.analysis.proteins.pages import ProteinPage
from ppiscope.analysis.reports.blocks import (
    chapters,
    data_sentence,
    figure,
    in_words,
    listing,
    sources,
)
from ppiscope.core.monitor import Monitor
from ppiscope.data.export.document import Block, Chapter
from ppiscope.data.export.table import Column, Table

_EXPLAINED = 25


def protein_chapters(
    page: ProteinPage, found: Association | None, monitor: Monitor
) -> list[Chapter]:
    dataset, protein = page.dataset, page.protein
    ranked, network, evidence = [], [], []
    methods = [data_sentence(dataset)]
    if found:
        shown, settings = found.runners_up or found, found.settings
        about = f"{found.count:,} proteins score over {settings.threshold:g}, on a scale to 100."
        about = " ".join(in_words(found.notes() if found.runners_up else [about, *found.notes()]))
        columns = "rank", "symbol", "score", "link", "shared_function", "papers"
        ranked = listing("Associates", shown, about, *columns) or [Block("Associates", [about])]
        network = figure("Network", dataset, shown.figure)
        partners = monitor.each("Gathering the evidence", shown.proteins[:_EXPLAINED])
        evidence = [_evidence([find_link(dataset, protein, own, settings) for own in partners])]
        methods.append(
            f"Associates were ranked by {settings.method}, which is {settings.summary}. It used "
            f"GO's {settings.aspect} terms and the similarity {settings.measure}, and a threshold "
            f"of {settings.threshold:g}. The similarities follow Cho et al. (2013), and the random "
            "walk Köhler et al. (2008)."
        )
    return chapters(
        {
            "What it does": [Block("What it does", page.notes())],
            "Associates": ranked,
            "Network": network,
            "Complexes": _complexes(dataset, protein),
            "Evidence": [
                *evidence,
                *listing("Its terms", page, "", "aspect", "term", "name", "size", "evidence"),
            ],
            "How it was made": [Block("Methods", [" ".join(methods)]), sources(dataset)],
        }
    )


def _evidence(links: list[Link]) -> Block:
    columns: list[Column[Link]] = [
        Column("associate", str, lambda link: link.b.symbol),
        Column("interaction", str, Link.statement),
        Column("in common", str, lambda link: " ".join(link.in_common())),
    ]
    return Block("Evidence", [f"For its best {len(links)} associates."], Table(columns, links))


def _complexes(dataset: Dataset, protein: Protein) -> list[Block]:
    library = complex_library(dataset)
    rows = [
        (
            library.term(own).id,
            library.term(own).name,
            sorted(dataset.protein(n).symbol for n in library.sets.members[own].tolist()),
        )
        for own in library.sets.memberships[protein.number].tolist()
    ]
    table = Table.of_rows({"complex": str, "name": str, "members": list}, rows, ["complex"])
    return [Block("Complexes", [f"From the dataset's {library.title}."], table)] if rows else []
