"""Finding why some paths leave proteins unjoined."""

from dataclasses import dataclass

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.core.notes import Note


@dataclass(frozen=True)
class IsolatedEnds(Note):
    """These ends have no interactions."""

    ends: tuple[Protein, ...]


@dataclass(frozen=True)
class BlockedEnds(Note):
    """Every path from `start` to these ends runs through an avoided protein."""

    start: Protein
    ends: tuple[Protein, ...]
    avoided: tuple[Protein, ...]


@dataclass(frozen=True)
class UnreachableEnds(Note):
    """These ends lie outside the connected component of `start`."""

    start: Protein
    ends: tuple[Protein, ...]
    start_component_size: int
    end_component_size: int  # of the first of the ends


def why_apart(
    dataset: Dataset,
    ends: tuple[Protein, ...],
    avoided: tuple[Protein, ...],
    paths: list[list[Protein]],
) -> list[Note]:
    """Group by cause the ends that the paths do not join to the first end with interactions."""
    notes: list[Note] = []
    if isolated := tuple(end for end in ends if not end.degree):
        notes.append(IsolatedEnds(isolated))
    interacting = [end for end in ends if end.degree]
    if not interacting:
        return notes
    start = interacting[0]
    joined = _joined_to(start, paths)
    apart = [end for end in interacting if end not in joined]
    if not apart:
        return notes
    component_of = dataset.network.parts
    is_with_start = component_of == component_of[start.number]
    if blocked := tuple(end for end in apart if is_with_start[end.number]):
        notes.append(BlockedEnds(start, blocked, avoided))
    if unreachable := tuple(end for end in apart if not is_with_start[end.number]):
        is_with_end = component_of == component_of[unreachable[0].number]
        notes.append(
            UnreachableEnds(start, unreachable, int(is_with_start.sum()), int(is_with_end.sum()))
        )
    return notes


def _joined_to(start: Protein, paths: list[list[Protein]]) -> set[Protein]:
    """Return the proteins that can be reached from `start` along these paths."""
    joined = {start}
    remaining = [set(path) for path in paths]
    while True:
        touching = [members for members in remaining if not members.isdisjoint(joined)]
        if not touching:
            return joined
        remaining = [members for members in remaining if members.isdisjoint(joined)]
        joined.update(*touching)
