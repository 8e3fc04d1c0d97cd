"""The pieces that both kinds of report are made of."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.result import Result
from ppiscope.core.errors import UsageError
from ppiscope.core.parameters import as_option, spell
from ppiscope.core.text import listed
from ppiscope.data.export.document import Block, Chapter
from ppiscope.present.drawing.figures.content import FigureContent


def figure(title: str, dataset: Dataset, drawn: Callable[[], FigureContent]) -> list[Block]:
    """No block, where there is nothing to draw."""

    def svg() -> str:
        from ppiscope.present.drawing.figures.page import inline_svg

        return inline_svg(content, dataset.title)

    with suppress(UsageError):
        content = drawn()
        return [Block(title, svg=svg)]
    return []


def listing(title: str, result: Result | None, about: str, *columns: str) -> list[Block]:
    """A page shows the `columns`, and a workbook all. No block, where there is no row."""
    table = result.table().only("comparison", *columns) if result else None
    if table is None or next(iter(table.records), None) is None:
        return []
    return [Block(title, [about] if about else [], table)]


def chapters(blocks_by_title: dict[str, Sequence[Block]]) -> list[Chapter]:
    return [Chapter(title, blocks) for title, blocks in blocks_by_title.items() if blocks]


def in_words(notes: Iterable[str]) -> list[str]:
    return [spell(note, as_option) for note in dict.fromkeys(notes) if note]


def data_sentence(dataset: Dataset) -> str:
    networks = listed(dataset.manifest.network_names)
    return (
        f"The analysis used ppiscope {version('ppiscope')} with the dataset {dataset.name} "
        f"({dataset.title}): {dataset.manifest.interactions:,} interactions among "
        f"{dataset.network_size:,} proteins, from {networks}."
    )


def sources(dataset: Dataset) -> Block:
    """Each provider once, with the releases that were used."""
    releases: dict[str, dict[str, None]] = {}
    for source in dataset.manifest.sources:
        releases.setdefault(source.credit or source.file, {})[source.release] = None
    lines = [
        f"{credit}{f' ({used})' if (used := ', '.join(filter(None, own))) else ''}."
        for credit, own in releases.items()
    ]
    return Block("Data, and what to cite", [f"{dataset.notices[0]}.", *lines])
