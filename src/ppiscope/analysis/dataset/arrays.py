"""The arrays that methods run on: read from the file, or computed and remembered."""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ppiscope.core.arrays import Ints, Ragged
from ppiscope.core.graph.network import Network
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.settings import Scope, Weighting
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.core.settings import Settings
from ppiscope.data.store import cache
from ppiscope.data.store.annotations import AnnotationTable
from ppiscope.data.store.file import Store

T = TypeVar("T")

_KEPT_IN_MEMORY = 48
_FEW_PROTEINS = 100


class DatasetArrays:
    def __init__(self, store: Store) -> None:
        self.store, self.manifest = store, store.manifest
        self.network_size: int = self.manifest.proteins  # those with the lowest numbers
        self._memory: dict[Hashable, Any] = {}
        self._memory_lock = threading.Lock()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep the most recently used results in memory."""
        with self._memory_lock:
            value: T | None = self._memory.get(key)
        if value is None:
            value = compute()
        with self._memory_lock:
            self._memory.pop(key, None)
            self._memory[key] = value
            if len(self._memory) > _KEPT_IN_MEMORY:
                del self._memory[next(iter(self._memory))]
        return value

    @cached_property
    def network(self) -> Network:
        return Network(self.network_size, self.store.array("edges.a"), self.store.array("edges.b"))

    @cached_property
    def annotations(self) -> AnnotationTable:
        return AnnotationTable.load(self.store)

    def corpus(self, settings: Settings) -> Corpus:
        scope = Scope.within(settings)

        def make() -> Corpus:
            corpus, key = self.annotations.corpus(scope), cache.result_key("closure", scope)
            if (terms := self.precomputed(f"{key}.values")) is not None:
                starts = self.store.array(f"{key}.starts")
                corpus.closure = Ragged(starts, terms.astype(np.int32), len(corpus.dag))
            return corpus

        return self.remember(scope, make)

    def corpus_for(self, proteins: Ints, settings: Weighting) -> Corpus:
        """Load enough to compare these proteins. For a few, stored term sizes spare the rest."""
        scope = Scope.within(settings)
        is_local = not MEASURES[settings.measure].needs_all_terms
        if is_local and scope not in self._memory and len(proteins) <= _FEW_PROTEINS:
            size = self.precomputed(cache.result_key("term-sizes", scope))
            if size is not None:
                return self.annotations.corpus(scope).only(proteins, size)
        return self.corpus(scope)

    def precomputed(self, key: str) -> Ints | None:
        return self.store.find_array(key)

    def cached(self, key: str, compute: Callable[[], dict[str, Ints]]) -> dict[str, Ints]:
        """Read arrays from the file or the user's cache, or else compute and cache them."""
        return self.store.find_result(key) or cache.remembered(self.manifest.checksum, key, compute)
