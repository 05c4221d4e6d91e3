"""A picture as an ECharts graph, with its arrows and labels steered clear of one another."""

from cmath import phase
from collections.abc import Iterator, Mapping
from typing import Any, Final

import numpy as np

from ui.dashboard.charts import ACCENT, GREY, WARM
from ui.dashboard.markup import shortened, tag, text
from ui.dashboard.picture import Edge, Picture

OTHER: Final = "other"
FEW_NODES: Final = 16

_COLOURS: Final = {"person": "#9b6bdf", "place": "#2fa37c", "thing": WARM, OTHER: "#4aa3c7"}
_SHAPES: Final = {"place": "roundRect", "thing": "diamond"}
_BENDS: Final = (0.0, 0.2, -0.2, 0.35, -0.35, 0.55, -0.55)
_SIDES: Final = (1j, -1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j, 1, -1)
"""Where a label may go, best first. On the screen y runs downwards."""
_LABELLED_EDGES: Final = 40


def chart(
    picture: Picture, arrows: list[Edge], sorts: Mapping[str, str], untold: set[str], selected: str | None
) -> dict[str, Any]:
    """The chart's options. Nodes that are `untold` as yet are faint."""
    points = {name: 100 * complex(x, -y) for name, (x, y) in picture.positions.items()}
    order = {name: index for index, name in enumerate(points)}
    on_path = {name for arrow in arrows if arrow.in_proof for name in arrow[:2]}
    is_small = len(points) <= FEW_NODES
    size = 26 if is_small else 15
    nodes = [
        {
            "id": f"node{order[name]}",
            "name": shortened(name, 32),
            "x": round(point.real, 1),
            "y": round(point.imag, 1),
            "symbol": _SHAPES.get(sorts[name], "circle"),
            "symbolSize": size * (1.2 if sorts[name] == "thing" else 1),
            "itemStyle": {"color": _COLOURS[sorts[name]], "opacity": 0.2 if name in untold else 1}
            | ({"borderColor": f"{ACCENT}88", "borderWidth": 9} if name == selected else {}),
            "label": _label_place(name, points, picture, size)
            | {"fontWeight": "bold" if name in on_path else "normal"},
        }
        for name, point in points.items()
    ]
    links = [
        {
            "source": order[arrow.start],
            "target": order[arrow.stop],
            "value": shortened(arrow.label, 32),
            "lineStyle": {
                "color": ACCENT if arrow.in_proof else GREY,
                "width": 3 if arrow.in_proof and not arrow.inferred else 1.6,
                "type": "dotted" if arrow.possible else "dashed" if arrow.inferred else "solid",
                "curveness": bend,
            },
            "label": {
                "color": ACCENT if arrow.in_proof else GREY,
                "show": arrow.in_proof or len(arrows) <= _LABELLED_EDGES,
            },
            "select": {"disabled": True},
        }
        for arrow, bend in _bent(arrows, points)
    ]
    series = {
        "type": "graph",
        "layout": "none",
        "data": nodes,
        "links": links,
        **dict.fromkeys(("left", "right", "top", "bottom"), 44),
        "preserveAspect": True,
        # The wheel is left to the page, unless there is enough here to be worth zooming.
        "roam": "move" if is_small else True,
        "nodeScaleRatio": 0,
        "selectedMode": "single",
        "select": {"itemStyle": {"borderColor": f"{ACCENT}88"}},
        "edgeSymbol": ["none", "arrow"],
        "edgeSymbolSize": 10 if is_small else 7,
        "lineStyle": {"opacity": 1},
        "label": {"show": True, "fontSize": 13 if is_small else 11},
        "edgeLabel": {"show": True, "formatter": "{c}", "fontSize": 12 if is_small else 10},
        "labelLayout": {"hideOverlap": not is_small},
    }
    return {"series": [series], "animation": False, "tooltip": {"show": False}}


def _label_place(name: str, points: dict[str, complex], picture: Picture, size: int) -> dict[str, object]:
    """The first side that no edge ever takes, and that does not run off the edge of the chart."""
    here, across = points[name], [point.real for point in points.values()]
    margin = 0.12 * (max(across) - min(across))
    ways = [points[other] - here for other in picture.neighbours[name] if points[other] != here]

    def room(side: complex) -> float:
        if margin and abs((max(across) if side.real > 0 else min(across)) - here.real) < margin * abs(
            side.real
        ):
            return -1
        return min([0.9, *(abs(phase(way / side)) for way in ways)])

    side = max(_SIDES, key=room)
    offset = (size / 2 + 5) * side / abs(side)
    return {
        "position": [size / 2 + offset.real, size / 2 + offset.imag],
        "align": ("center", "left", "right")[int(side.real)],
        "verticalAlign": ("middle", "top", "bottom")[int(side.imag)],
    }


def _bent(arrows: list[Edge], points: dict[str, complex]) -> Iterator[tuple[Edge, float]]:
    """Each arrow with the least bend that clears other nodes, and the arrows drawn before it."""
    nodes = np.array(list(points.values()))
    enough = 0.09 * (np.abs(nodes - nodes[:, None]).max() or 1) * min(1, (10 / len(nodes)) ** 0.5)
    along = np.linspace(0.2, 0.8, 9)
    drawn = np.zeros(0, complex)
    for arrow in sorted(arrows, key=lambda arrow: arrow.inferred):
        start, stop = points[arrow.start], points[arrow.stop]
        sideways = -2j * along * (1 - along) * (stop - start)
        curves = start + along * (stop - start) + np.outer(_BENDS, sideways)
        others = nodes[(nodes != start) & (nodes != stop)]
        from_nodes = np.abs(curves[:, :, None] - others).min(axis=(1, 2), initial=enough)
        from_arrows = np.abs(curves[:, 3:6, None] - drawn).min(axis=(1, 2), initial=enough)
        best = int(np.minimum(from_nodes, 1.5 * from_arrows).argmax())
        drawn = np.append(drawn, curves[best])
        yield arrow, _BENDS[best]


def legend(sorts: set[str], arrows: list[Edge]) -> str:
    """HTML that explains the colours and lines which are on show."""
    keys = [("dot", colour, sort) for sort, colour in _COLOURS.items() if sort in sorts and sorts != {OTHER}]
    keys += [("line", GREY, "stated"), ("line", ACCENT, "in the proof"), ("line dashed", ACCENT, "inferred")]
    keys += [("line dotted", GREY, "either/or")] * any(arrow.possible for arrow in arrows)
    entries = (tag("span", "", tag("i", mark, tone=colour), text(words)) for mark, colour, words in keys)
    return tag("div", "legend", *entries)
