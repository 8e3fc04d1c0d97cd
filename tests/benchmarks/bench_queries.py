"""Time the ranking of one protein's associates, beside networkx's PageRank."""

from statistics import median

import networkx as nx
import numpy as np

from bench_builds import tenfold
from measuring import each_in_seconds, ms, ppiscope, process
from ppiscope import api


def sample(dataset, count):
    """Draw proteins of the network at random, the same ones in every run."""
    numbers = np.random.default_rng(0).permutation(dataset.network_size)[:count]
    return [dataset.protein(number) for number in numbers.tolist()]


def query_time(dataset, settings):
    queries = sample(dataset, 100)
    return median(
        each_in_seconds(lambda query: api.associate(dataset, query, settings).partners, queries)
    )


def pagerank_time(dataset):
    network = dataset.network
    weights = dataset.propagation(api.Blend()).weights.tolist()
    graph = nx.Graph()
    graph.add_weighted_edges_from(zip(network.a.tolist(), network.b.tolist(), weights, strict=True))
    queries = sample(dataset, 7)
    return median(
        each_in_seconds(lambda query: nx.pagerank(graph, 0.25, {query.number: 1}), queries)
    )


def thousand_queries_time(bench, dataset, db):
    names = bench.folder / "names.txt"
    names.write_text("\n".join(protein.id for protein in sample(dataset, 1000)))
    return process(ppiscope("associate", "--db", db, "--each", "--from", names)).seconds


def measure(bench):
    yeast = bench.dataset("biogrid-2011")
    peer = pagerank_time(yeast)
    ours = query_time(yeast, api.Blend())
    beside = f"networkx PageRank {ms(peer)}: {peer / ours:.0f}×"
    yield "A `blend` query on biogrid-2011", ms(ours), beside
    yield "An `mfinder` query on it", ms(query_time(yeast, api.MFinder())), ""
    time = thousand_queries_time(bench, yeast, yeast.path)
    yield "1,000 queries with `--each`, whole command", f"{time:.1f} s", ""

    starter = api.open_dataset("starter")
    yield "A `blend` query on the starter", ms(query_time(starter, api.Blend())), ""
    time = thousand_queries_time(bench, starter, "starter")
    yield "1,000 of them with `--each`, whole command", f"{time:.1f} s", ""

    for settings in (api.Blend(), api.MFinder()):
        time = query_time(tenfold(bench), settings)
        yield f"`{settings.method}` on the generated network", ms(time), ""
