"""Heat maps, bars and curves, in colours that suit both themes."""

from collections.abc import Collection, Sequence
from typing import Any, Final

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from tpr.capacity import Capacity
from ui.dashboard.markup import shortened

ACCENT: Final = "#5c7cfa"
GREY: Final = "#8a93a3"
WARM: Final = "#e8912d"


def heat_map(matrix: NDArray[Any], description: str, names: Sequence[str] = (), height: int = 190) -> None:
    """Blue for positive entries and orange for negative ones; `names` label both axes."""
    # A few large entries would leave all the rest pale.
    limit = (
        float(np.abs(matrix).max() if names else np.quantile(np.abs(matrix[matrix != 0]), 0.95))
        if matrix.any()
        else 1.0
    )
    labels = [shortened(name, 14) for name in names]

    def axis(size: int, **more: object) -> dict[str, object]:
        ticks = {"axisTick": {"show": False}, "axisLine": {"show": False}}
        return {
            "type": "category",
            "data": labels or list(range(size)),
            "show": bool(labels),
            **ticks,
            **more,
        }

    chart = {
        "animation": False,
        "tooltip": {},
        "grid": {"left": 0, "right": 0, "top": 0, "bottom": 0},
        "xAxis": axis(matrix.shape[1], axisLabel={"rotate": 60, "interval": 0}),
        "yAxis": axis(matrix.shape[0], axisLabel={"interval": 0}, inverse=True),
        "visualMap": {
            "show": False,
            "min": -limit,
            "max": limit,
            "inRange": {"color": [WARM, f"{WARM}99", f"{GREY}14", f"{ACCENT}99", ACCENT]},
        },
        "series": {
            "type": "heatmap",
            "progressive": 0,
            "itemStyle": {"borderWidth": 0},
            "data": [[x, y, round(float(value), 4)] for (y, x), value in np.ndenumerate(matrix)],
        },
    }
    st.echarts_chart(
        chart,
        height=height if len(matrix) > 1 else 24,
        width="stretch" if labels else height,
        alt=description,
    )


def bars(scores: Sequence[tuple[str, float]], marked: Collection[int], description: str) -> None:
    """One bar a score, from the top down. Those at the marked places are blue."""
    data = [
        {"value": round(score, 2) + 0.0, "itemStyle": {"color": ACCENT if place in marked else GREY}}
        for place, (_, score) in enumerate(scores)
    ]
    low = min(0.0, *(score for _, score in scores))
    chart = {
        "animation": False,
        "grid": {"left": 0, "right": 40, "top": 4, "bottom": 4},
        "xAxis": {"type": "value", "min": 0 if low > -0.005 else -1, "max": 1},
        "yAxis": {
            "type": "category",
            "inverse": True,
            "data": [shortened(name, 38) for name, _ in scores],
            "axisLabel": {"interval": 0},
        },
        "series": {"type": "bar", "data": data, "label": {"show": True, "position": "right"}},
    }
    st.echarts_chart(chart, height=40 + 24 * len(scores), renderer="svg", alt=description)


def capacity_chart(curve: Sequence[Capacity], dim: int | None) -> None:
    """Accuracy and the worst overlap against the dimension, with the chosen one marked."""

    def line(name: str, colour: str, values: list[float]) -> dict[str, object]:
        return {"type": "line", "name": name, "color": colour, "data": [round(value, 3) for value in values]}

    accuracy = line("Accuracy", ACCENT, [point.accuracy for point in curve])
    if dim is not None:
        mark = {"symbol": "none", "label": {"show": False}, "lineStyle": {"color": GREY}}
        accuracy["markLine"] = mark | {"data": [{"xAxis": str(dim)}]}
    chart = {
        "animation": False,
        "legend": {"top": 0},
        "tooltip": {"trigger": "axis"},
        "grid": {"left": 0, "right": 10, "top": 36, "bottom": 26},
        "xAxis": {
            "type": "category",
            "data": [str(point.dim) for point in curve],
            "name": "dimension",
            "nameLocation": "middle",
        },
        "yAxis": {"type": "value", "min": 0, "max": 1},
        "series": [accuracy, line("Worst overlap", WARM, [point.overlap for point in curve])],
    }
    st.echarts_chart(chart, height=340, renderer="svg", alt="Accuracy against dimension")
