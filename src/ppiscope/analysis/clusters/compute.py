"""Running a clustering, and working out what is told of each cluster, as plain arrays."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.analysis.gene_sets.go import go_aspects
from ppiscope.analysis.gene_sets.group_names import name_terms
from ppiscope.core.arrays import Ints, Ragged, offsets
from ppiscope.core.methods.base import Clustering, Members
from ppiscope.core.methods.clustering.growth import containers
from ppiscope.core.methods.clustering.novelty import nearest_complex
from ppiscope.core.monitor import SILENT, Monitor

Arrays = dict[str, Ints]

_FIRST_PREVIEW, _PREVIEW_EVERY = 0.05, 1.0  # seconds


def find_members(
    dataset: Dataset, settings: Clustering, monitor: Monitor = SILENT
) -> list[Members]:
    """The bare clusters, as protein numbers: not named and not cached."""
    return settings.find(dataset.network, settings.weights(dataset.evidence, monitor), monitor)


def described_clusters(
    dataset: Dataset,
    settings: Clustering,
    monitor: Monitor,
    preview: Callable[[Arrays], None] | None,
) -> Arrays:
    """Find and describe the clusters. `preview` gets those so far, without their containers."""
    clusters: list[Members] = []
    parts: list[Arrays] = []
    weights, described = settings.weights(dataset.evidence, monitor), 0
    due = time.monotonic() + _FIRST_PREVIEW
    for members in settings.find_in_turn(dataset.network, weights, monitor):
        clusters.append(members)
        if preview and not settings.finds_cores and time.monotonic() > due:
            parts.append(_facts(dataset, clusters[described:], settings, monitor.quietly()))
            preview(_joined(parts) | {"within": np.zeros(len(clusters), dtype=int)})
            described, due = len(clusters), time.monotonic() + _PREVIEW_EVERY
    parts.append(_facts(dataset, clusters[described:], settings, monitor))
    within = [0 if other is None else other + 1 for other in containers(clusters)]
    return _joined(parts) | {"within": np.array(within, dtype=int)}


def _joined(parts: Sequence[Arrays]) -> Arrays:
    arrays = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return arrays | {
        "starts": offsets(arrays["sizes"]),
        "extra_starts": offsets(arrays["extra_sizes"]),
    }


def _facts(
    dataset: Dataset, members: Sequence[Members], settings: Clustering, monitor: Monitor
) -> Arrays:
    clusters = Ragged.from_lists(members, dataset.network_size)
    sizes = clusters.lengths
    arrays = {"sizes": sizes, "members": clusters.values}
    arrays["density"] = dataset.network.edges_inside(clusters, monitor) / (sizes * (sizes - 1) / 2)
    aspects = go_aspects(dataset, settings)
    for done, (name, aspect) in enumerate(aspects.items()):
        monitor.step("Naming clusters", done, len(aspects))
        terms, p_values, holders = aspect.background(network_only=True).best_terms(
            clusters, monitor
        )
        arrays[f"{name}_p"], arrays[f"{name}_holders"] = p_values, holders
        arrays[f"{name}_term"] = np.append(aspect.term_numbers, -1)[terms]
    arrays["name_term"], arrays["name_holders"] = name_terms(dataset, clusters, settings, monitor)
    library = complex_library(dataset)
    indices = monitor.each("Comparing with known complexes", range(len(clusters)))
    likenesses = [nearest_complex(clusters[index], library.sets) for index in indices]
    extras = Ragged.from_lists([likeness.extra for likeness in likenesses], clusters.width)
    nearest = [likeness.complex for likeness in likenesses]
    arrays["known"] = np.append(library.term_numbers, -1)[nearest]
    return arrays | {"extra_sizes": extras.lengths, "extra": extras.values}
