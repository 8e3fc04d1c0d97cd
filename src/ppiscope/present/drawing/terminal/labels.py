"""How a node is written in characters."""

from ppiscope.present.drawing.layout.scene import Grade, Scene
from ppiscope.present.drawing.terminal.canvas import COLOURED_GROUPS, Role
from ppiscope.present.drawing.terminal.characters import one_cell_each, to_ascii

_MARKS = {Grade.LOW: "○", Grade.MIDDLE: "◐", Grade.HIGH: "●", Grade.QUERY: "◆", Grade.MARKED: "★"}
# A mark would be lost among ASCII edges.
_BRACKETS = {
    Grade.LOW: "{}",
    Grade.MIDDLE: "()",
    Grade.HIGH: "[]",
    Grade.QUERY: "<>",
    Grade.MARKED: "**",
}


def node_mark(scene: Scene, node: int) -> str:
    """The node in one cell."""
    if scene.sign(node) and scene.grade(node) < Grade.QUERY:
        return scene.sign(node)
    return "o" if scene.ascii_only else _MARKS[scene.grade(node)]


def node_text(scene: Scene, node: int) -> str:
    """The node's label, with its grade."""
    if scene.ascii_only:
        brackets = _BRACKETS[scene.grade(node)]
        room = " " if scene.is_fan and node == 0 else ""  # for more wires
        name = scene.sign(node) + to_ascii(scene.labels[node])
        return brackets[0] + room + name + room + brackets[1]
    mark, sign = node_mark(scene, node), scene.sign(node)
    return mark + (sign if scene.is_query(node) else "") + one_cell_each(scene.labels[node])


def node_role(scene: Scene, node: int, selected: int | None) -> Role:
    if node == selected:
        return Role.SELECTED
    if scene.is_faint and not scene.is_query(node):
        return Role.MUTED
    if scene.group_of.get(node, COLOURED_GROUPS) < COLOURED_GROUPS and not scene.is_query(node):
        return Role.of_group(scene.group_of[node])
    return sign_role(scene, node) or (Role.QUERY if scene.is_query(node) else Role.LABEL)


def sign_role(scene: Scene, node: int) -> Role | None:
    if scene.values is None or not scene.sign(node):
        return None
    return Role.UP if scene.values[node] > 0 else Role.DOWN
