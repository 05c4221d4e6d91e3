"""The question box, and the card with the answer. Several pages start with them."""

from collections.abc import Iterator
from itertools import chain
from typing import Final

import streamlit as st

from tpr.scoring import matches
from ui.dashboard.markup import label, notice, sentence_case, shortened, showing_faults, tag, text
from ui.dashboard.workbench import Outcome, Workbench
from ui.words import sentences

_OWN_AS_PILLS: Final = 5
_OWN_LISTED: Final = 1000

state = st.session_state


def ask(bench: Workbench) -> Outcome | None:
    """Take a question, and answer it. With none typed, the story's first or a suggested one stands in."""
    own = [asked.text for asked in bench.story.questions]
    in_triples = bench.story.naming is not None
    typed = st.text_input(
        "Question",
        key="question",
        placeholder="Type a triple pattern, such as :a :partOf ?x" if in_triples else "Ask about the story",
        icon=":material/search:",
        label_visibility="collapsed",
        on_change=lambda: state.update(own=None),
        persist_state="session",
    ).strip()
    chosen: int | str | None = state.get("own")
    outcome = None
    with showing_faults():
        if chosen is None:
            readable = (index for index, asked in enumerate(bench.story.questions) if asked.question)
            stand_ins: Iterator[int | str] = chain(readable, range(len(own)), bench.suggestions)
            chosen = typed or next(stand_ins, None)
        _offer(own, bench.suggestions, chosen)
        if chosen is None:
            notice("info", "Type a question about the story.")
        else:
            outcome = bench.ask_own(chosen) if isinstance(chosen, int) else bench.ask(chosen)
    return outcome


def _offer(own: list[str], suggested: list[str], chosen: int | str | None) -> None:
    """An option is the index of one of the story's own questions, or the text of another."""

    is_numbered = len(own) > _OWN_AS_PILLS or len(set(own)) < len(own)

    def words(option: int | str) -> str:
        if isinstance(option, str):
            return option
        return f"{option + 1}. {own[option]}" if is_numbered else own[option]

    def choose(key: str) -> None:
        option = state[key]
        state.own = option if isinstance(option, int) else None
        state.question = option if isinstance(option, str) else ""

    options: list[int | str] = [*suggested]
    if len(own) > _OWN_AS_PILLS:
        state.own_list = chosen if isinstance(chosen, int) else None
        st.selectbox(
            f"The story's own questions ({len(own):,})",
            sorted({*range(min(len(own), _OWN_LISTED)), state.own_list or 0}),
            index=None,
            format_func=words,
            key="own_list",
            on_change=choose,
            args=("own_list",),
        )
    else:
        options[:0] = range(len(own))
    if options:
        state.offered = chosen if chosen in options else None
        st.pills(
            "Suggested questions",
            options,
            format_func=lambda option: label(shortened(words(option), 90)),
            key="offered",
            on_change=choose,
            args=("offered",),
            label_visibility="collapsed",
            wrap=True,
        )


def show_answer(bench: Workbench, outcome: Outcome) -> None:
    """The answer, its status and the cross-check, with all that qualifies them."""
    badges = [text(outcome.status, "badge status")]
    if outcome.checked:
        badges.append(text("✓ tensors and graph search agree", "badge agrees"))
    elif outcome.rival is not None or outcome.proof:
        badges.append(text(f"graph search differs: {outcome.rival or 'in its results'}", "badge differs"))
    if outcome.label is not None:
        verdict = "agrees" if matches(outcome.text, outcome.label) else "differs"
        badges.append(text(f"the label {verdict}: {outcome.label}", f"badge {verdict}"))
    when = ""
    if outcome.told < len(bench.numbers):
        when = (
            f" (asked after sentence {bench.numbers[outcome.told - 1]})" if outcome.told else " (asked first)"
        )
    show_card(outcome.status, outcome.question + when, outcome.text, badges, list(_notes(bench, outcome)))


def show_card(status: str, question: str, answer: str, badges: list[str], notes: list[str]) -> None:
    """An answer in large type, tinted by its status."""
    spaced = ", ".join(item.strip() for item in answer.split(","))
    headline = tag("div", "headline", text(spaced, "text"), *badges)
    lines = (text(sentence_case(note), "note quiet", "div") for note in notes)
    st.html(tag("div", f"answer {status}", text(question, "question", "div"), headline, *lines))


def _notes(bench: Workbench, outcome: Outcome) -> Iterator[str]:
    if outcome.message:
        yield outcome.message
    elif outcome.status == "unknown":
        yield "The story does not tell." if outcome.text == "unknown" else "The story leaves it open."
    elif outcome.status == "conflict":
        yield f"It rests on a contradiction, in {sentences(outcome.support, bench.unit)}."
    for assumption in dict.fromkeys(step.assumption for step in outcome.proof if step.guessed):
        yield f"It assumes: {assumption}."
    if outcome.unread:
        yield f"It could be changed by what was not read: {sentences(outcome.unread)}."
    if outcome.alternatives:
        yield f"Other answers that fit: {'; '.join(outcome.alternatives)}."
