"""Time the search for paths beside networkx's, and the drawing of figures."""

from itertools import islice
from statistics import median

import networkx as nx
import numpy as np

from measuring import each_in_seconds, middle_of_three, ms, ppiscope
from ppiscope import api
from ppiscope.analysis.proteins.connect import PATHS, weighted_graph

PEER_PAIRS = 9  # networkx is too slow for them all


def measure(bench):
    starter = api.open_dataset("starter")
    network = starter.network
    costs = weighted_graph(starter, api.Weighting()).costs
    main_component = network.parts[network.degree.argmax()]
    pool = np.flatnonzero(network.parts == main_component)
    pairs = np.random.default_rng(0).choice(pool, (40, 2), replace=False).tolist()
    ours = each_in_seconds(lambda pair: api.connect(starter, map(starter.protein, pair)), pairs)
    graph = nx.Graph()
    graph.add_weighted_edges_from(zip(network.a.tolist(), network.b.tolist(), costs, strict=True))
    peer = each_in_seconds(
        lambda pair: list(islice(nx.shortest_simple_paths(graph, *pair, "weight"), PATHS)),
        pairs[:PEER_PAIRS],
    )
    yield (
        "Five paths between random proteins of the starter",
        f"{ms(median(ours))} (most {ms(max(ours[1:]))})",
        f"networkx {ms(median(peer))}: {median(peer) / median(ours[:PEER_PAIRS]):.0f}×",
    )
    for kind in ("svg", "pdf", "png"):
        target = bench.folder / f"figure.{kind}"
        words = ppiscope(
            "associate", "--db", "starter", "TP53", "--top", 199, "--force", "-o", target
        )
        usage = middle_of_three(words)
        yield f"A figure of 200 proteins as {kind.upper()}, whole command", str(usage), ""
