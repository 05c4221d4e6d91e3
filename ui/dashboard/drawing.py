"""A picture as an ECharts graph, with its arrows and labels steered clear of one another."""

from cmath import phase
from collections.abc import Iterator, Mapping
from typing import Any, Final

import numpy as np

from ui.dashboard.charts import ACCENT, GREY, WARM
from ui.dashboard.markup import shortened, tag, text
from ui.dashboard.picture import Edge, Picture

OTHER: Final = "other"
_FEW_NODES: Final = 16

_COLOURS: Final = {"person": "#9b6bdf", "place": "#2fa37c", "thing": WARM, OTHER: "#4aa3c7"}
_SHAPES: Final = {"place": "roundRect", "thing": "diamond"}
_BENDS: Final = (0.0, 0.2, -0.2, 0.35, -0.35, 0.55, -0.55, 0.8, -0.8)
_SIDES: Final = (1j, -1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j, 1, -1)
"""Where a label may go, best first. On the screen y runs downwards."""
_WIDTH: Final = 540
"""The usual width of the chart in pixels, for judging what fits."""
_MARGIN: Final = 44


def height(picture: Picture) -> int:
    """The chart's height in pixels."""
    return 380 if len(picture.positions) <= 10 else 520


def chart(
    picture: Picture, arrows: list[Edge], sorts: Mapping[str, str], untold: set[str], selected: str | None
) -> dict[str, Any]:
    """The chart's options. Nodes that are `untold` as yet are faint."""
    points = _in_pixels(picture)
    order = {name: index for index, name in enumerate(points)}
    on_path = {name for arrow in arrows if arrow.in_proof for name in arrow[:2]}
    is_small = len(points) <= _FEW_NODES
    size = 26 if is_small else 15

    def has_label(arrow: Edge) -> bool:
        """Any other shows when it is pointed at. On a full map the positions say enough."""
        fits = abs(points[arrow.stop] - points[arrow.start]) > 4.5 * len(arrow.label) + size
        return fits and (arrow.in_proof or is_small or not picture.is_map)

    nodes = [
        {
            "id": f"node{order[name]}",
            "name": shortened(name, 32),
            "x": round(point.real, 1),
            "y": round(point.imag, 1),
            "symbol": _SHAPES.get(sorts[name], "circle"),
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
                "show": has_label(arrow),
            },
            "emphasis": {"label": {"show": True}},
            "select": {"disabled": True},
        }
        for arrow, bend in _bent(arrows, points, size)
    ]
    series = {
        "type": "graph",
        "layout": "none",
        "data": nodes,
        "links": links,
        **dict.fromkeys(("left", "right", "top", "bottom"), _MARGIN),
        "preserveAspect": True,
        # The wheel is left to the page, unless there is enough here to be worth zooming.
        "roam": "move" if is_small else True,
        "nodeScaleRatio": 0,
        "selectedMode": "single",
        "select": {"itemStyle": {"borderColor": f"{ACCENT}88"}},
        "edgeSymbol": ["none", "arrow"],
        "lineStyle": {"opacity": 1},
        "label": {
            "show": True,
            "width": 2 * _MARGIN,
            "overflow": "break",
            "lineHeight": 14,
        },
        "edgeLabel": {"show": True, "formatter": "{c}"},
    }
    media = [{"query": {"maxWidth": 400}, "option": _sized(15)}, {"option": _sized(size)}]
    return {"series": [series], "media": media, "animation": False, "tooltip": {"show": False}}


def _sized(size: int) -> dict[str, object]:
    """What is smaller where nodes are many, or the screen is narrow."""
    font = round(8 + size / 5)
    sizes = {"label": {"fontSize": font}, "edgeLabel": {"fontSize": font - 1}}
    return {"series": [{"symbolSize": size, "edgeSymbolSize": font - 3, **sizes}]}


def _in_pixels(picture: Picture) -> dict[str, complex]:
    """The positions, stretched to fill the chart, but by at most twice as much one way as the other."""
    spread = np.ptp(list(picture.positions.values()), axis=0).clip(1e-6)
    scales = (np.array([_WIDTH, height(picture)]) - 2 * _MARGIN) / spread
    across, up = scales.clip(max=2 * scales.min()).tolist()
    return {name: complex(across * x, -up * y) for name, (x, y) in picture.positions.items()}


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
    offset = 100 * (0.5 + 5 / size) * side / abs(side)
    return {
        "position": [f"{50 + offset.real:.0f}%", f"{50 + offset.imag:.0f}%"],
        "align": ("center", "left", "right")[int(side.real)],
        "verticalAlign": ("middle", "top", "bottom")[int(side.imag)],
    }


def _bent(arrows: list[Edge], points: dict[str, complex], size: int) -> Iterator[tuple[Edge, float]]:
    """Each arrow with the least bend that clears other nodes, and the arrows drawn before it."""
    nodes = np.array(list(points.values()))
    along = np.linspace(0.2, 0.8, 9)
    drawn = np.zeros(0, complex)
    for arrow in sorted(arrows, key=lambda arrow: arrow.inferred):
        start, stop = points[arrow.start], points[arrow.stop]
        # A straight line is easier to read, so a stated link gives way only to what it would cross out.
        enough = size * (2 if arrow.inferred else 0.7)
        sideways = -2j * along * (1 - along) * (stop - start)
        curves = start + along * (stop - start) + np.outer(_BENDS, sideways)
        others = nodes[(nodes != start) & (nodes != stop)]
        from_nodes = np.abs(curves[:, :, None] - others).min(axis=(1, 2), initial=enough)
        from_arrows = np.abs(curves[:, 4:5, None] - drawn).min(axis=(1, 2), initial=enough)
        # The chart is fitted to the nodes, so a curve that swings far beyond them would be cut off.
        beyond = [
            np.abs(part(curves) - part(curves).clip(part(nodes).min(), part(nodes).max()))
            for part in (np.real, np.imag)
        ]
        is_cut_off = np.max(beyond, axis=(0, 2)) > _MARGIN - 10
        best = int(np.where(is_cut_off, -1, np.minimum(from_nodes, 1.5 * from_arrows)).argmax())
        drawn = np.append(drawn, curves[best])
        yield arrow, _BENDS[best]


def legend(sorts: set[str], arrows: list[Edge]) -> str:
    """HTML that explains the colours and lines which are on show."""
    keys = [("dot", colour, sort) for sort, colour in _COLOURS.items() if sort in sorts and sorts != {OTHER}]
    keys += [("line", GREY, "stated"), ("line", ACCENT, "in the proof"), ("line dashed", ACCENT, "inferred")]
    keys += [("line dotted", GREY, "either/or")] * any(arrow.possible for arrow in arrows)
    entries = (tag("span", "", tag("i", mark, tone=colour), text(words)) for mark, colour, words in keys)
    return tag("div", "legend", *entries)
