"""The interactive graph, with its time slider and the history of the node that was clicked."""

import streamlit as st

from ui.dashboard.drawing import OTHER, chart, height, legend
from ui.dashboard.markup import heading, remark, row, show_rows, showing_faults, text
from ui.dashboard.picture import arrange, choose_nodes, edges, whole_graph
from ui.dashboard.workbench import Outcome, Workbench

state = st.session_state


@st.fragment
def show_graph(bench: Workbench, outcome: Outcome | None) -> None:
    """Draw it. Its own widgets redraw only this part of the page."""
    with st.container(gap="xsmall"), showing_faults():
        _show(bench, outcome)


def _show(bench: Workbench, outcome: Outcome | None) -> None:
    graph = bench.keep("graph", None, lambda: whole_graph(bench.story))
    if not graph:
        heading("Graph", "No fact has been read yet.")
        return
    proof = outcome.proof if outcome else ()
    selected_key = f"selected{bench.serial}"
    names = bench.keep("nodes", proof, lambda: choose_nodes(graph, proof, state.get(selected_key)))
    picture = bench.keep("picture", names, lambda: arrange(bench.replay, graph, names))
    centre = "proof" if proof else "busiest node"
    part = f"The neighbourhood of the {centre}: {len(names)} of {len(graph):,} nodes. "
    hint = "North is up; distances are not to scale." if picture.is_map else "The slider replays the story."
    heading("Map" if picture.is_map else "Graph", part * (len(names) < len(graph)) + hint)
    canvas = st.container(border=True, gap=None)
    now = _choose_time(bench, outcome.told if outcome else len(bench.numbers))

    complete = all(number <= now for step in proof for number in step.sentences)
    steps = [s for s in proof if complete or (s.rule == "stated" and max(s.sentences, default=0) <= now)]
    links = bench.replay.links(picture.positions, bench.replay.told_by(now))
    arrows = edges(bench.story, picture, links, steps)
    sorts = {name: bench.story.sorts.get(name, OTHER) for name in names}
    untold = {name for name in names if graph.nodes[name]["first"] > now}
    chart_key = f"graph{bench.serial}"
    with canvas:
        st.echarts_chart(
            chart(picture, arrows, sorts, untold, state.get(selected_key)),
            height=height(picture),
            key=chart_key,
            on_select=lambda: _select(chart_key, selected_key, names),
            renderer="svg",
            alt="The graph of the story",
        )
        st.html(legend(set(sorts.values()), arrows))
    selected = st.selectbox(
        "History of",
        names,
        index=None,
        key=selected_key,
        placeholder="Click a node, or pick one here, for its history",
        label_visibility="collapsed",
        persist_state="session",
    )
    if selected is not None:
        _show_history(bench, selected, now)


def _choose_time(bench: Workbench, start: int) -> int:
    """The number of the latest sentence that the slider has passed; 0 before the first."""
    told = st.slider(
        f"{bench.unit.title()}s told", 0, len(bench.numbers), start, key=f"time{bench.serial}-{start}"
    )
    number = bench.numbers[told - 1] if told else 0
    show_rows([row(number, bench.sentence(number)) if told else row("", "Nothing has been told yet.")], "now")
    return number


def _select(chart_key: str, selected_key: str, names: tuple[str, ...]) -> None:
    """The chart's own selection is an index, which toggles. Each change means that a node was clicked."""
    groups = state[chart_key].selection.selected
    indices = [index for group in groups if group["data_type"] != "edge" for index in group["data_indices"]]
    if indices and indices[0] < len(names):
        state[selected_key] = names[indices[0]]
    elif not groups:
        state[selected_key] = None


def _show_history(bench: Workbench, name: str, now: int) -> None:
    episodes = bench.keep("history", name, lambda: bench.replay.history(name))
    if not episodes:
        remark("Only a rule speaks of it.")
    lines = [
        row(
            number,
            "; ".join(states) or bench.sentence(number),
            text(where and f"→ {where}"),
            "later" * (number > now),
        )
        for number, states, where in episodes
    ]
    show_rows(lines, "history")
