"""Time semantic similarity beside GO3's.

Each side runs this file in a process of its own, and is timed from loaded annotations to scores.
"""

import gzip
import json
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np

from ppiscope import api

MEASURES_ON_IC = ("icnd", "icnp", "resnik", "lin", "jiang", "rel")


def ours(db, pairs_file, measure):
    dataset = api.open_dataset(db)
    a, b = np.array(json.loads(Path(pairs_file).read_text())["numbers"]).T
    table = dataset.annotations
    start = time.perf_counter()
    scores = api.MEASURES[measure].score(table.corpus(api.Scope()), a, b, "bma")
    print(time.perf_counter() - start, np.isfinite(scores).sum())


def peer(obo, gaf, pairs_file, measure):
    import go3

    pairs = list(map(tuple, json.loads(Path(pairs_file).read_text())["symbols"]))
    go3.load_go_terms(obo)
    annotations = go3.load_gaf(gaf)
    start = time.perf_counter()
    counter = go3.build_term_counter(annotations)
    scores = go3.compare_gene_pairs_batch(pairs, "BP", measure, "bma", counter)
    print(time.perf_counter() - start, np.isfinite(scores).sum())


def beside_go3(bench, name):
    # These are imported here, since the timed processes do not have them on their path.
    from measuring import Usage, process
    from real_datasets import RECIPES

    def unpacked(file):
        path = bench.folder / Path(file).stem
        path.write_bytes(gzip.decompress((bench.data / file).read_bytes()))
        return path

    def timed(repeats, *words):
        runs = [process([sys.executable, __file__, *words]) for _ in range(repeats)]
        times = []
        for run in runs:
            elapsed, scored = run.output.split()
            assert int(scored) == len(numbers)
            times.append(float(elapsed))
        return Usage(median(times), runs[0].megabytes)

    dataset = bench.dataset(name)
    edges = np.stack([dataset.network.a, dataset.network.b], axis=1)
    is_annotated = dataset.corpus(api.Scope()).annotated[edges].all(axis=1)
    numbers = edges[is_annotated][:200_000].tolist()
    symbols = [[dataset.protein(end).symbol for end in pair] for pair in numbers]
    pairs = bench.folder / "pairs.json"
    pairs.write_text(json.dumps({"numbers": numbers, "symbols": symbols}))
    files = unpacked("go-basic.obo.gz"), unpacked(RECIPES[name].annotations)
    for kind in ("resnik", "lin"):
        usage = timed(3, "ours", dataset.path, pairs, kind)
        go3_time = timed(1, "peer", *files, pairs, kind).seconds
        yield (
            f"`{kind}`, {len(numbers):,} pairs of {name}",
            f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB",
            f"GO3 {go3_time:.1f} s: {go3_time / usage.seconds:.1f}×",
        )


def weighing(bench):
    from measuring import seconds

    yeast = bench.dataset("biogrid-2011")
    a = yeast.network.a
    b = yeast.network.b

    def time_of(kind):
        return seconds(lambda: kind.score(yeast.annotations.corpus(api.Scope()), a, b, None))

    times = {name: time_of(kind) for name, kind in api.MEASURES.items()}
    for what, names in (
        ("the measures built on IC(m)", MEASURES_ON_IC),
        ("all 18 measures", times),
    ):
        slowest = max(names, key=times.get)
        yield f"Weigh biogrid-2011: slowest of {what}", f"{times[slowest]:.2f} s (`{slowest}`)", ""


def one_pair(bench):
    from measuring import ppiscope, process

    def median_time(words):
        return median(process(words).seconds for _ in range(5))

    words = ppiscope("similarity", "TP53", "MDM2", "--db", bench.dataset("human").path, "--measure")
    worst = max(median_time([*words, name]) for name in (*MEASURES_ON_IC, "gic", "grasm", "dishin"))
    floor = median_time([sys.executable, "-c", "import numpy"])
    yield (
        "`similarity A B` on human, whole command, slowest IC measure",
        f"{worst:.2f} s",
        f"importing NumPy {floor:.2f} s",
    )


def measure(bench):
    for name in ("biogrid-2011", "human"):
        yield from beside_go3(bench, name)
    yield from weighing(bench)
    yield from one_pair(bench)


if __name__ == "__main__":
    side, *arguments = sys.argv[1:]
    score = {"ours": ours, "peer": peer}[side]
    score(*arguments)
