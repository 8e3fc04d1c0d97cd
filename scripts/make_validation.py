"""Remake the tables and plots of docs/validation.md: make_validation.py DATA [SECTION...]

Set VALIDATION_DATASETS to a folder to keep the built datasets between runs.
"""

import re
import shutil
import sys
from functools import cache
from statistics import mean

import gold_standards as gold
import list_checks as lists
from complex_checks import TEXTBOOK, wholeness
from fit_candidates import PATHWAY_SIZES
from generated import DOCS, fill, markdown
from ppiscope import api
from ppiscope.api import evaluation
from ppiscope.data.files.text import open_text
from ppiscope.data.formats.gene_sets import read_complex_sets
from real_datasets import HUMAN, STRING_ALIASES, Shelf, open_shelf
from term_checks import named_by_chance, rarest_term, textbook_halves, textbook_hits, typical_term
from validate_clusters import Clusterings
from validate_predictions import Predictions
from validate_rankings import Rankings
from validate_themes import Themes

# Table 1 of Xu, Lin and Yang (2011): F and accuracy at T_in 0.1 to 0.9.
PUBLISHED_F = (0.3958, 0.4131, 0.4156, 0.4561, 0.4322, 0.43, 0.4022, 0.3893, 0.3969)
PUBLISHED_ACCURACY = (0.4945, 0.4985, 0.5085, 0.5214, 0.4904, 0.5042, 0.4968, 0.4852, 0.4752)


class Validation:
    def __init__(self, shelf: Shelf) -> None:
        self.data, self.folder, self.dataset = shelf.data, shelf.folder, shelf.dataset
        self.gold = self.data / "yeast" / "reference"
        self.references = cache(self._references)
        self.cyc, self.funcat = self.gold / "CYC2008_complex.tab", self.gold / "funcat.tsv"

    def _references(self, name: str, accessions: bool = False) -> evaluation.References:
        return evaluation.References(self.dataset(name), [self.data / STRING_ALIASES] * accessions)

    def measures(self) -> str:
        every = [api.Weighting(measure=name) for name in api.MEASURES]
        files = self.gold / "tcss-positives-p.csv", self.gold / "tcss-negatives-p.csv"
        references = self.references("biogrid-2011")
        areas = evaluation.evaluate_interactions(references, *files, weightings=every).records()
        few = [api.Weighting(measure=name) for name in ("icnd", "resnik", "wang", "ui", "path")]
        plot(evaluation.evaluate_interactions(references, *files, weightings=few), "roc")
        in_mf = [api.Weighting(measure=name, aspect="MF") for name in api.MEASURES]
        pairs = self.gold / "kgsim-MF_SC1.csv.gz"
        found = evaluation.evaluate_correlation(self.references("hint"), pairs, in_mf).records()
        by = {(row["measure"], row["column"]): row for row in found}
        rows = [
            (
                f"`{(name := area['measure'])}`",
                area["auc"],
                *(by[name, column]["pearson"] for column in ("Sim(Seq)", "Sim(Pfam)")),
                by[name, "Sim(Seq)"]["resolution"],
            )
            for area in sorted(areas, key=lambda row: -row["auc"])
        ]
        return markdown(
            ["Measure", "ROC area, BP", "r with sequence, MF", "r with Pfam, MF", "Resolution"],
            rows,
        )

    def precision(self) -> str:
        result = evaluation.evaluate_associations(
            self.references("biogrid-2011"), self.funcat, tests=["precision"]
        )
        plot(result, "precision")
        rows = result.records()
        table = [
            (str(rows[at]["threshold"]), *(r["value"] for r in rows[at : at + 4]))
            for at in range(0, len(rows), 4)
        ]
        return markdown(["Threshold", "Level 1", "Level 2", "Level 3", "Query alone"], table)

    def oiip(self) -> str:
        result = evaluation.evaluate_complexes(
            self.references("gavin"), self.cyc, api.Oiip(), sweep=True
        )
        plot(result, "oiip")
        rows = [
            (
                f"{r['t_in']:g}",
                r["clusters"],
                r["f_measure"],
                f,
                r["accuracy"],
                accuracy,
                r["homogeneity_bp"],
            )
            for r, f, accuracy in zip(
                result.records(), PUBLISHED_F, PUBLISHED_ACCURACY, strict=True
            )
        ]
        return markdown(
            [
                "T_in",
                "Clusters",
                "F",
                "F, paper",
                "Accuracy",
                "Accuracy, paper",
                "Homogeneous in BP",
            ],
            rows,
        )

    def functions(self) -> str:
        rows = []
        for name in ("starter", "human"):
            dataset = self.dataset(name)
            for half, pairs in textbook_halves().items():
                hits = (textbook_hits(dataset, pairs, rule) for rule in (typical_term, rarest_term))
                shares = (f"{n} of {len(pairs)} ({n / len(pairs):.0%})" for n in hits)
                rows.append((name, half, *shares))
        return markdown(["Network", "Pairs", "The typical term", "The rarest term"], rows)

    def names(self) -> str:
        rows, sizes = [], (2, 3, 5, 10, 40)
        for name in ("starter", "human", "biogrid-2011"):
            dataset = self.dataset(name)
            clusters = api.cluster(dataset).all()
            named = f"{mean(cluster.named_for is not None for cluster in clusters):.0%}"
            by_chance = (
                " / ".join(f"{named_by_chance(dataset, size, hubs):.1%}" for hubs in (False, True))
                for size in sizes
            )
            rows.append((name, named, *by_chance))
        return markdown(["Network", "Clusters", *(f"Random {size}" for size in sizes)], rows)

    def groups(self) -> str:
        rows = []
        for name in ("starter", "bioplex", "biogrid-2011"):
            dataset = self.dataset(name)
            known = gold.in_network(
                dataset, gold.named_complexes(self.data, dataset.species), 8, 40
            )
            held_out = known[1::2]
            shares = [lists.false_groups(dataset, by_degree) for by_degree in (False, True)]
            shares += [lists.found_complexes(dataset, held_out, by) for by in (False, True)]
            rows.append((name, *(f"{share:.1%}" for share in shares), len(held_out)))
        kinds = ("Even lists with a group", "Lists by degree with a group")
        found = ("Found in even lists", "Found in lists by degree")
        return markdown(["Network", *kinds, *found, "Complexes"], rows)

    def wholeness(self) -> str:
        portal = self.data / "yeast/reference/complexportal-559292.tsv.gz"
        with open_text(portal) as text:
            _, curated = read_complex_sets(text, "yeast", lambda name: None)
        of_yeast = [curated_complex.members for curated_complex in curated]
        rows = []
        for name, title, complexes in (
            ("starter", "textbook", [names.split() for names in TEXTBOOK]),
            ("starter", "Complex Portal", gold.named_complexes(self.data, "human")),
            ("string", "Complex Portal", of_yeast),
            ("biogrid-physical", "CYC2008", gold.named_complexes(self.data, "yeast")),
        ):
            counts = wholeness(self.dataset(name), complexes)
            shares = counts.whole / counts.with_a_row, counts.named / counts.left_out
            rows.append(
                (
                    name,
                    title,
                    counts.complexes,
                    counts.with_a_row,
                    *(f"{share:.0%}" for share in shares),
                )
            )
        columns = ["Complexes", "With a row", "Nothing missing", "The one left out is named"]
        return markdown(["Dataset", "Standard", *columns], rows)

    def candidates(self) -> str:
        rows = []
        pathways, diseases = (
            gold.gmt_sets(self.data / f) for f in (gold.OTHER_PATHWAYS, gold.DISEASES)
        )
        for name in HUMAN:
            dataset = self.dataset(name)
            for title, sets in (
                ("pathways", gold.in_network(dataset, pathways, *PATHWAY_SIZES)),
                ("diseases", gold.in_network(dataset, diseases, 20, 200)),
            ):
                recalls = (lists.candidate_recalls(dataset, sets, noisy) for noisy in (False, True))
                cells = (f"{ours:.3f} / {walk:.3f} ({ours / walk:.2f}×)" for ours, walk in recalls)
                rows.append((name, f"{title}, {len(sets)}", *cells))
        return markdown(["Network", "Sets", "Clean lists", "As much noise as signal"], rows)


def plot(result: api.Result, name: str) -> None:
    (DOCS / "plots").mkdir(exist_ok=True)
    result.save(DOCS / "plots" / f"{name}.svg", force=True)


def main(data: str, *sections: str) -> None:
    if not (sections or shutil.which("mcl")):
        sys.exit("The comparison needs MCL: apt-get install mcl")
    page = DOCS / "validation.md"
    with open_shelf(data) as shelf:
        makers = (
            Validation(shelf),
            Rankings(shelf),
            Predictions(shelf),
            Clusterings(shelf),
            Themes(shelf),
        )
        for section in sections or re.findall(r"<!-- (\w+) -->", page.read_text("utf-8")):
            print(section, file=sys.stderr)
            [table] = (getattr(maker, section)() for maker in makers if hasattr(maker, section))
            page.write_text(fill(page.read_text("utf-8"), section, table), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
