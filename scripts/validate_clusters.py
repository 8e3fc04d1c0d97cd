"""Make the tables of docs/validation.md on complexes."""

import subprocess
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import gold_standards as gold
from generated import markdown
from ppiscope import api
from ppiscope.analysis.clusters.compute import find_members
from ppiscope.api import evaluation
from ppiscope.core.methods.base import Members
from ppiscope.core.methods.clustering.growth import containers
from ppiscope.core.metrics.scores import score_complexes
from real_datasets import HUMAN, STRING_ALIASES, Shelf

YEAST = ("gavin", "collins", "krogan-core", "biogrid-physical")
YEAST_PORTAL = "yeast/reference/complexportal-559292.tsv.gz"
INFLATIONS = ("2", "3", "4")

Clusters = Sequence[Members]


def outermost(clusters: Clusters) -> Clusters:
    """Keep the clusters of three or more proteins that lie inside no larger one."""
    pairs = zip(clusters, containers(clusters), strict=True)
    return [members for members, larger in pairs if larger is None and len(members) > 2]


def without_singles(clusters: Clusters) -> Clusters:
    return [members for members in clusters if len(members) > 1]


@dataclass
class Clusterings:
    """The tables that compare clusters with known complexes, with a method for each."""

    shelf: Shelf

    def _mcl(self, name: str, inflation: str) -> Clusters:
        """Run MCL on the same edges and confidences that our methods get, or read its last run."""
        output = self.shelf.folder / f"{name}-{inflation}.mcl"
        if not output.exists():
            dataset = self.shelf.dataset(name)
            columns = dataset.network.a, dataset.network.b, dataset.evidence.effective_confidence
            edges = "".join(f"{a}\t{b}\t{c}\n" for a, b, c in zip(*columns, strict=True))
            words = ["mcl", "-", "--abc", "-I", inflation, "-o", output]
            subprocess.run(words, input=edges.encode(), check=True, capture_output=True)
        return [tuple(map(int, line.split())) for line in output.read_text().splitlines()]

    @cached_property
    def _runs(self) -> dict[str, dict[str, list[Clusters]]]:
        """Cluster every network by every method. MCL has a run for each inflation."""
        runs: dict[str, dict[str, list[Clusters]]] = {}
        for name in (*HUMAN, *YEAST):
            dataset = self.shelf.dataset(name)
            blinded = evaluation.without_annotations(dataset)
            runs[name] = {
                "`refined`": [find_members(dataset, api.Refined())],
                "`refined`, no GO": [find_members(blinded, api.Refined())],
                "`oiip`": [find_members(dataset, api.Oiip())],
                "MCL": [self._mcl(name, inflation) for inflation in INFLATIONS],
            }
        return runs

    def _references(self, name: str) -> dict[str, Sequence[Collection[Hashable]]]:
        dataset = self.shelf.dataset(name)
        data = self.shelf.data
        if name in HUMAN:
            named = gold.named_complexes(data, "human")
            return {"Complex Portal": gold.in_network(dataset, named, 2, dataset.network_size)}
        by_accession = evaluation.References(dataset, [data / STRING_ALIASES])
        return {
            "Complex Portal": by_accession.complexes(data / YEAST_PORTAL),
            "CYC2008, tuned": evaluation.References(dataset).complexes(data / gold.YEAST_COMPLEXES),
        }

    def _table(self, counted: Callable[[Clusters], Clusters]) -> str:
        """Tabulate the composite score of each method's best run, on the clusters that count."""
        rows = []
        for name, methods in self._runs.items():
            for title, known in self._references(name).items():
                best = [
                    max(score_complexes(counted(run), known).composite for run in runs)
                    for runs in methods.values()
                ]
                refined, *_, mcl = best
                rows.append((name, title, *best, f"{refined / mcl - 1:+.0%}"))
        return markdown(["Network", "Reference", *methods, "`refined` over MCL"], rows)

    def complexes(self) -> str:
        return self._table(outermost)

    def all_clusters(self) -> str:
        return self._table(without_singles)
