"""Which edges a picture shows, and how, on networks small enough to work by hand."""

import math
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from ppiscope.present.drawing.layout.scene import MEDIUM, STRONG, WEAK, Scene
from ppiscope.present.drawing.terminal.canvas import Role
from ppiscope.present.drawing.terminal.curves import Router
from ppiscope.present.drawing.terminal.graph import Drawing, draw_still
from ppiscope.present.drawing.terminal.grid import GridLayout
from ppiscope.present.drawing.terminal.matrix import draw_matrix
from ppiscope.present.drawing.terminal.tree import draw_tree, tree_rows

FRAME = (78, 30)
in_both_alphabets = pytest.mark.parametrize("ascii_only", [False, True])


def scene_of(weight_by_pair, queries=1, size=None, ascii_only=False):
    a, b = np.array(list(weight_by_pair)).T
    size = size or max(a.max(), b.max()) + 1
    labels = [f"P{node}" for node in range(size)]
    weights = np.array(list(weight_by_pair.values()), dtype=float)
    return Scene(labels, np.full(size, np.nan), queries, a, b, weights, ascii_only)


def clique(size):
    """Weights fall in the order of the pairs, so node 0 has the strongest edges."""
    return {pair: 1000 - place for place, pair in enumerate(combinations(range(size), 2))}


def backbone_pairs(scene):
    return {scene.ends(edge) for edge in np.flatnonzero(scene.backbone)}


def parents(scene):
    rows = [row for row in tree_rows(scene) if row.parent_edge is not None]
    return {row.node: scene.across(row.parent_edge, row.node) for row in rows}


def cells_of(box):
    return {(x, box.y) for x in range(box.x, box.x + box.width)}


def edge_marks(picture):
    """The character in each cell that is neither blank nor part of a label."""
    labels = set().union(*map(cells_of, picture.boxes.values()))
    marks = {}
    for y, row in enumerate(picture.canvas.text().split("\n")):
        for x, character in enumerate(row):
            if character not in " \u2800" and (x, y) not in labels:
                marks[x, y] = character
    return marks


def has_trail(picture, a, b, marked):
    """Whether `marked` cells lead from a's label to b's, each touching the next."""
    steps = list(product((-1, 0, 1), repeat=2))
    goal = cells_of(picture.boxes[b])
    frontier = cells_of(picture.boxes[a])
    unvisited = set(marked) | goal
    while frontier and not frontier & goal:
        frontier = {(x + dx, y + dy) for x, y in frontier for dx, dy in steps} & unvisited
        unvisited -= frontier
    return bool(frontier)


@pytest.mark.parametrize("seed", range(6))
def test_every_backbone_edge_leaves_an_unbroken_trail(seed):
    random = np.random.default_rng(seed)
    pairs = [pair for pair in combinations(range(24), 2) if random.random() < 0.2]
    scene = scene_of({pair: random.random() for pair in pairs}, size=24)
    picture = Drawing(scene, *FRAME).draw(scene, 0, 0, None)
    marked = edge_marks(picture).keys()
    router = Router(GridLayout.of(scene, *FRAME), len(scene))
    for a, b in backbone_pairs(scene):
        # Only marks on the edge's own route count, so that no other edge can stand in for it.
        route = {(x, y) for x, y in router.route(a, b).astype(int).tolist()}
        assert has_trail(picture, a, b, marked & route), (a, b)


@in_both_alphabets
def test_nodes_without_an_edge_have_no_trail(ascii_only):
    scene = scene_of({(0, 1): 1}, size=3, ascii_only=ascii_only)
    picture = draw_still(scene, 78)
    assert has_trail(picture, 0, 1, edge_marks(picture))
    assert not has_trail(picture, 0, 2, edge_marks(picture))


def graded_path(ascii_only=False):
    return scene_of({(node, node + 1): node + 1 for node in range(11)}, ascii_only=ascii_only)


def test_the_weakest_tenth_is_weak_and_the_strongest_fifth_is_strong():
    assert graded_path().strength.tolist() == [WEAK] + [MEDIUM] * 8 + [STRONG] * 2


def lone_level_edge(strength, ascii_only):
    """The characters of one edge of that strength."""
    scene = scene_of({(0, 1): 1}, ascii_only=ascii_only)
    vars(scene)["strength"] = np.array([strength])  # on its own, an edge is always medium
    picture = Drawing(scene, 60, 1).draw(scene, 0, 0, None)
    return set(edge_marks(picture).values())


@pytest.mark.parametrize(
    ("strength", "dots", "stroke"), [(WEAK, 1, "-"), (MEDIUM, 2, "-"), (STRONG, 4, "=")]
)
def test_each_strength_has_the_look_that_the_legend_gives(strength, dots, stroke):
    braille = lone_level_edge(strength, ascii_only=False)
    assert {(ord(character) - 0x2800).bit_count() for character in braille} == {dots}
    assert lone_level_edge(strength, ascii_only=True) == {stroke}


def test_hidden_edges_are_those_outside_the_backbone_and_the_selection():
    scene = scene_of(clique(8))
    drawing = Drawing(scene, *FRAME)
    outside = set(clique(8)) - backbone_pairs(scene)
    of_last_node = {pair for pair in outside if 7 in pair}
    assert len(outside) > len(of_last_node) > 0
    assert drawing.draw(scene, 0, 0, None).hidden_edges == len(outside)
    assert drawing.draw(scene, 0, 7, None).hidden_edges == len(outside - of_last_node)
    assert drawing.draw(scene, 0, 7, 1).hidden_edges == len(outside) - 1


def test_the_edges_of_nodes_that_do_not_fit_count_as_hidden():
    scene = graded_path()
    picture = Drawing(scene, 92, 3).draw(scene, 0, 0, None)
    assert sorted(picture.boxes) == [0, 1, 2]
    assert picture.hidden_edges == 11 - 2


@in_both_alphabets
def test_the_querys_weak_edges_to_its_ten_best_partners_are_drawn(ascii_only):
    among_partners = {(a + 1, b + 1): weight for (a, b), weight in clique(12).items()}
    to_query = {(0, partner): 1 / partner for partner in range(1, 13)}
    scene = scene_of(among_partners | to_query, ascii_only=ascii_only)
    assert {b for a, b in backbone_pairs(scene) if a == 0} == set(range(1, 11))
    # With another edge chosen, none of the query's is drawn just for being selected.
    picture = Drawing(scene, *FRAME).draw(scene, 0, 11, 12)
    for partner in range(1, 11):
        assert has_trail(picture, 0, partner, edge_marks(picture))


def test_a_partner_of_two_queries_keeps_its_stronger_edge():
    scene = scene_of({(0, 1): 9, (0, 2): 1, (1, 2): 2, (3, 0): 5}, queries=2)
    assert scene.main_edges == {2: 2, 3: 3}


def test_a_chosen_edge_stands_out_all_the_way():
    scene = scene_of(clique(6))
    picture = Drawing(scene, *FRAME).draw(scene, 0, 2, 4)
    chosen = {(x, y) for y, x in np.argwhere(picture.canvas.roles == Role.CHOSEN_EDGE).tolist()}
    assert has_trail(picture, 2, 4, chosen)


def test_the_backbone_is_a_maximum_spanning_forest_and_a_few_extras():
    scene = scene_of(clique(7) | {(7, 8): 1}, queries=0, size=10)
    forest = {(0, node) for node in range(1, 7)} | {(7, 8)}
    extras = {(1, 2), (1, 3), (1, 4)}  # one, and one more for every four nodes
    assert backbone_pairs(scene) == forest | extras


def test_of_equal_edges_the_forest_takes_the_earliest():
    scene = scene_of(dict.fromkeys(clique(9), 1), queries=0)
    assert {(0, node) for node in range(1, 9)} <= backbone_pairs(scene)


def test_a_node_hangs_from_its_likeliest_route():
    # To 3: 3/4 × 1/4 through 1, but only 1/4 × 2/3 through 2, although that edge is heavier.
    scene = scene_of({(0, 1): 3, (0, 2): 1, (1, 3): 1, (2, 3): 2, (4, 5): 1}, size=7)
    assert parents(scene) == {1: 0, 2: 0, 3: 1, 5: 4}
    picture = draw_tree(scene)
    assert picture.canvas.text().split("\n") == [
        "◆P0",
        "├━━ ●P1",
        "│   └╌╌ ●P3",
        "└╌╌ ●P2",
        "●P4",
        "└╌╌ ●P5",
        "●P6",
    ]
    assert picture.hidden_edges == 1


def test_a_best_partner_hangs_from_the_query_however_weakly():
    assert parents(scene_of({(0, 1): 100, (1, 2): 100, (0, 2): 1})) == {1: 0, 2: 0}


def test_of_equal_routes_the_tree_takes_the_earliest_edge():
    assert parents(scene_of({(0, 1): 1, (0, 2): 1, (3, 2): 1, (1, 3): 1}))[3] == 2


@pytest.mark.parametrize("nothing", [0, math.nan])
def test_an_edge_without_weight_is_the_last_resort(nothing):
    scene = scene_of({(0, 1): 1, (1, 3): nothing, (1, 2): 1, (2, 3): 1, (3, 4): nothing})
    assert parents(scene) == {1: 0, 2: 1, 3: 2, 4: 3}


def test_the_trees_bars_are_in_proportion_to_the_scores():
    scene = replace(scene_of({(0, 1): 1, (0, 2): 1}), scores=np.array([math.nan, 80, 20]))
    _, first, second = draw_tree(scene).canvas.text().split("\n")
    assert first.endswith("80.0 " + "━" * 20)
    assert second.endswith("20.0 " + "━" * 5)


def test_the_matrix_has_each_edge_at_both_crossings_in_the_trees_order():
    scene = scene_of({(0, 1): 3, (0, 2): 1, (1, 3): 1})
    picture = draw_matrix(scene, selected=1, far_end=3)
    assert picture.canvas.text().split("\n") == [
        "    P P P P",
        "    0 1 3 2",
        "◆P0 \\ ▒▒· ▒▒",
        "●P1 ▒▒\\ <>·",
        "●P3 · <>\\ ·",
        "●P2 ▒▒· · \\",
    ]
    assert picture.frozen == (4, 2)
