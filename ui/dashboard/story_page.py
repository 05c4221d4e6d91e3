"""The first page: the answer, its proof, the sentences and the graph."""

from typing import Final

import streamlit as st

from kg.answers import Clash
from ui.dashboard.graph import show_graph
from ui.dashboard.markup import heading, notice, remark, row, show_rows, showing_faults, text
from ui.dashboard.proof import show_proof
from ui.dashboard.question import ask, show_answer
from ui.dashboard.workbench import Outcome, Workbench
from ui.words import count, sentences

_PAGE: Final = 50
_CLASHES_SHOWN: Final = 5
_CHECKED_UNASKED: Final = 2000
"""A story of more facts is searched for contradictions only on request."""


def show(bench: Workbench) -> None:
    """Draw the page."""
    outcome = ask(bench)
    if outcome is not None:
        show_answer(bench, outcome)
    words, picture = st.container(key="panes").columns([5, 6], gap="medium")
    with words:
        if outcome is not None:
            show_proof(bench, outcome)
        clashes: list[Clash] = []
        with showing_faults():
            clashes = _show_contradictions(bench)
        _show_sentences(bench, outcome, {number for clash in clashes for number in clash.support})
    with picture:
        show_graph(bench, outcome)


def _show_contradictions(bench: Workbench) -> list[Clash]:
    is_large = len(bench.story.facts) > _CHECKED_UNASKED
    if is_large and not st.toggle("Look for contradictions", key=f"check{bench.serial}"):
        return []
    clashes = bench.keep("clashes", None, bench.reasoner.contradictions)
    if clashes:
        heading(count(len(clashes), "contradiction"))
        lines = [f"{sentences(c.support, bench.unit.title())}: {c.message}" for c in clashes[:_CLASHES_SHOWN]]
        more = len(clashes) - len(lines)
        notice("error", *lines, *[f"And {more:,} more, which storykg check lists."] * bool(more))
    elif is_large:
        remark("None was found.")
    return clashes


def _show_sentences(bench: Workbench, outcome: Outcome | None, clashing: set[int]) -> None:
    support = set(outcome.support if outcome else ())
    later = set(bench.numbers[outcome.told :] if outcome else ())
    heading(f"{bench.unit.title()}s", "Each with what was read from it. Those that the proof uses are blue.")
    numbers = bench.numbers
    if len(numbers) > _PAGE:
        views = {"In the proof": sorted(support), "All": numbers, "Unread": list(bench.unread)}
        view = st.segmented_control(
            "Show",
            views,
            default="In the proof" if support else "All",
            required=True,
            label_visibility="collapsed",
            key=f"view{bool(support)}",
        )
        numbers = views[view]
        if len(numbers) > _PAGE:
            page = st.pagination(
                -(-len(numbers) // _PAGE), max_visible_pages=5, key=f"{view}{bench.serial}-{len(numbers)}"
            )
            numbers = numbers[(page - 1) * _PAGE : page * _PAGE]

    def line(number: int) -> str:
        read = bench.readings.get(number, []) if bench.story.sentences.get(number) else []
        if number in bench.unread:
            read = [*read, f"not read: {bench.unread[number]}"]
        elif bench.unit == "sentence" and not bench.readings.get(number):
            read = ["no fact"]
        marks = {"support": support, "unread": bench.unread, "clash": clashing, "later": later}
        classes = " ".join(mark for mark, marked in marks.items() if number in marked)
        return row(number, bench.sentence(number), text("; ".join(read)), classes)

    show_rows(map(line, numbers), "sentences") if numbers else remark("There are none.")
