"""Time the builds of real datasets, and of a generated network ten times as large."""

import gzip

import numpy as np

from measuring import ppiscope, process
from real_datasets import RECIPES


def write_tenfold(source, target):
    """Write ten times as many pairs of the same proteins, drawn by degree so that hubs remain."""
    with gzip.open(source, "rt") as file:
        names, ends = np.unique(file.read().split(), return_inverse=True)
    wanted = 10 * (len(ends) // 2)
    # A fifth more are drawn, since loops and repeats are dropped.
    drawn = np.sort(np.random.default_rng(0).choice(ends, (6 * len(ends), 2)))
    drawn = drawn[drawn[:, 0] != drawn[:, 1]]
    pair_codes = drawn @ (len(names), 1)
    _, first_draws = np.unique(pair_codes, return_index=True)
    pairs = drawn[np.sort(first_draws)[:wanted]]
    target.write_text("".join(f"{a}\t{b}\n" for a, b in names[pairs].tolist()))


def build(bench, name, arguments):
    return process(ppiscope("build", "--db", bench.folder / f"{name}.db", "--force", *arguments))


def build_tenfold(bench):
    network = bench.folder / "tenfold.tsv"
    write_tenfold(bench.data / RECIPES["human"].network, network)
    return build(bench, "tenfold", RECIPES["human"].arguments(bench.data, network))


def tenfold(bench):
    if not (bench.folder / "tenfold.db").exists():
        build_tenfold(bench)
    return bench.dataset("tenfold")


def measure(bench):
    builds = {}
    for name in ("biogrid-2011", "human"):
        builds[name] = build(bench, name, RECIPES[name].arguments(bench.data))
        pairs = bench.dataset(name).network.edge_count
        yield f"Build {name}, {pairs:,} pairs", str(builds[name]), ""
    large = build_tenfold(bench)
    what = f"Build a generated network, {tenfold(bench).network.edge_count:,} pairs"
    yield what, str(large), f"{large.seconds / builds['human'].seconds:.1f}× the human build"
