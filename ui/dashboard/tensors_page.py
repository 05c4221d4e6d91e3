"""The derivation step by step, on the story's real vectors, and what too few dimensions do to it."""

from typing import Final

import numpy as np
import streamlit as st

from kg.answers import Step
from kg.wording import retell
from tpr import Reasoner, Settings, Vectors, answer_batch, bind, unbind, worst_overlap
from tpr.algebra import THRESHOLD, Floats
from tpr.capacity import MAX_FACTS, capacity_curve
from tpr.derivation import Derivation, Equation
from ui.dashboard.charts import bars, capacity_chart, heat_map
from ui.dashboard.markup import heading, notice, remark, showing_faults, text
from ui.dashboard.question import ask, show_answer
from ui.dashboard.workbench import Outcome, Workbench

_DIMS: Final = (2, 4, 8, 16, 32, 64, 128, 256)
_EXACT: Final = "exact"
_DRAWS: Final = 10
_MOST_QUESTIONS: Final = 30
_MOST_AXES: Final = 32
_MOST_FACTORS: Final = 4
_MOST_BARS: Final = 12
_MOST_SYMBOLS: Final = 20


def show(bench: Workbench) -> None:
    """Draw the page."""
    outcome = ask(bench)
    if outcome is None:
        return
    show_answer(bench, outcome)
    choice = st.segmented_control(
        "Dimension of the vectors",
        [_EXACT, *reversed(_DIMS)],
        default=_EXACT,
        required=True,
        wrap=True,
        key="dim",
        help="**exact** uses orthonormal vectors. A number draws random unit vectors, which overlap.",
    )
    dim = choice if isinstance(choice, int) else None
    vectors = bench.keep("vectors", dim, Reasoner(bench.story, bench.reading, dim=dim).vectors)
    if dim is not None:
        with showing_faults():
            _report_crosstalk(bench, outcome, vectors)
    with showing_faults():
        _show_derivation(bench, outcome, vectors)
    curve, codebook = st.container(key="panes-capacity").columns(2, gap="medium")
    with codebook:
        names = vectors.names[1 : _MOST_SYMBOLS + 1]
        part = f" These are {len(names)} of {len(vectors.names) - 1:,}." * (
            len(names) < len(vectors.names) - 1
        )
        heading("Overlap of symbols", f"Inner products. Anything off the diagonal is crosstalk.{part}")
        if names:
            rows = np.array([vectors.vector(name) for name in names])
            heat_map(rows @ rows.T, "The overlap of each pair of symbols", names, 340)
    with curve, showing_faults():
        _show_capacity(bench, dim)


def _report_crosstalk(bench: Workbench, outcome: Outcome, vectors: Vectors) -> None:
    overlap = bench.keep("overlap", vectors, lambda: worst_overlap(len(vectors.names), vectors.dim))
    words = f"In {vectors.dim} dimensions the {len(vectors.names):,} symbols overlap by up to {overlap:.2f}"
    words += f"; past {THRESHOLD} two can be confused."
    if outcome.asked is None:
        notice("info", words)
        return
    [answer] = answer_batch([(bench.story, outcome.asked)], Settings(bench.reading, "tpr", vectors.dim))
    if answer.text == outcome.text:
        notice("info", words, f"The tensors still answer “{answer.text}”.")
    else:
        notice("warning", words, f"The tensors answer “{answer.text}”, and disagree with graph search.")


def _show_derivation(bench: Workbench, outcome: Outcome, vectors: Vectors) -> None:
    steps = _products(outcome.proof, set(vectors.names))
    if not steps:
        heading("Derivation", "This answer has no proof to derive.")
        return
    heading("Derivation", "A fact is the outer product of two vectors, and each step is a product of facts.")
    number = 1
    if len(steps) > 1:
        number = st.pagination(len(steps), key=f"step{bench.serial}-{hash(outcome.proof)}")
    # Only the step on show is put into SymPy, since a proof may have thousands.
    step = steps[number - 1]
    derivation = Derivation([step])
    [equation] = derivation.equations
    with st.container(border=True):
        st.html(text(f"Step {number} of {len(steps)}: {step}"))
        if len(step.premises) <= 12:
            st.latex(equation.latex())
            st.html(text(derivation.lines()[-1], "quiet centred", "div"))
        _show_matrices(derivation, equation, vectors)
    if step.moves:
        return
    slots, cleanup = st.container(key="panes").columns(2, gap="medium")
    subject = str(step.conclusion.subject)
    with slots:
        _show_slots(bench, outcome, vectors, subject)
    with cleanup:
        heading("Clean-up", f"What unbinding by “{subject}” gives, compared with each symbol.")
        basis = _shown_axes(derivation, vectors)
        result = derivation.evaluate(equation.left, lambda name: vectors.vector(name)[basis])
        found = np.zeros(vectors.dim)
        cue = vectors.vector(subject)[basis]
        found[basis] = result[0] if len(result) < len(cue) else unbind(result, cue)
        scores = [(name or "(nothing)", score) for name, score in vectors.cleanup(found, 8)]
        bars(scores, {0}, "The clean-up scores")


def _products(proof: tuple[Step, ...], symbols: set[str]) -> list[Step]:
    """The steps that are products of vectors. A list or a count has no vector, so its items stand in."""
    steps = [
        step
        for step in proof
        if all({atom.subject, atom.object or ""} <= symbols for atom in (*step.premises, step.conclusion))
    ]
    used = {premise for step in steps for premise in step.premises}
    return [step for step in steps if step.premises or step.conclusion not in used]


def _shown_axes(derivation: Derivation, vectors: Vectors) -> list[int]:
    """All the axes; but where each symbol has its own, those of this step, as the rest hold only zeros."""
    if vectors.is_dense:
        return list(range(vectors.dim))
    return [int(vectors.vector(name).argmax()) for name in derivation.symbols]


def _show_matrices(derivation: Derivation, equation: Equation, vectors: Vectors) -> None:
    axes, step = _shown_axes(derivation, vectors), equation.step

    def vector(name: str) -> Floats:
        return vectors.vector(name)[axes]

    if step.moves:
        turns = zip(step.moves, equation.left.args, strict=True)
        parts = [(f"rotation by {move}", derivation.evaluate(turn, vector)) for move, turn in turns]
    else:
        pairs = [(str(atom.subject), str(atom.object or "")) for atom in step.premises or [step.conclusion]]
        parts = [(f"{a} ⊗ {b or 'nothing'}", bind(vector(a), vector(b))) for a, b in pairs[:_MOST_FACTORS]]
    parts.append(("result", derivation.evaluate(equation.left, vector)))
    with st.container(horizontal=True, horizontal_alignment="center", gap="medium"):
        for title, matrix in parts:
            with st.container(width=190, gap="xsmall"):
                remark(title)
                heat_map(matrix[:_MOST_AXES, :_MOST_AXES], f"The matrix: {title}")
    notes = ["Blue is positive and orange negative."]
    if len(step.premises) > _MOST_FACTORS:
        notes.append(f"These are the first {_MOST_FACTORS} of {len(step.premises):,} premises.")
    if step.moves:
        notes.append("The angle of a step is enlarged here, to be visible.")
    elif not vectors.is_dense:
        notes.append(f"Each of the {vectors.dim:,} symbols has its own axis; only this step's are shown.")
    elif vectors.dim > _MOST_AXES:
        notes.append(f"The first {_MOST_AXES} of {vectors.dim} rows and columns are shown.")
    remark(" ".join(notes))


def _show_slots(bench: Workbench, outcome: Outcome, vectors: Vectors, subject: str) -> None:
    matches, support = vectors.matches(vectors.vector(subject)), set(outcome.support)
    slots = sorted(matches.argsort(kind="stable")[-_MOST_BARS:].tolist())
    part = f" These are the best {len(slots)} of {len(matches):,}." * (len(slots) < len(matches))
    heading(
        "Memory slots", f"How each fact's subject matches “{subject}”. The proof uses the blue ones.{part}"
    )
    facts = [vectors.facts[slot] for slot in slots]
    scores = [
        (f"{fact.sentence}. {retell(fact, bench.story.sorts)}", float(matches[slot]))
        for slot, fact in zip(slots, facts, strict=True)
    ]
    bars(
        scores,
        {place for place, fact in enumerate(facts) if fact.sentence in support},
        "The match of each slot",
    )


def _show_capacity(bench: Workbench, dim: int | None) -> None:
    story = bench.story
    if story.naming is not None:
        heading(
            "Accuracy against dimension", "This is measured on questions in English, which a graph lacks."
        )
        return
    if len(story.facts) > MAX_FACTS:
        heading("Accuracy against dimension", f"This is measured on stories of at most {MAX_FACTS} facts.")
        return
    questions = [*story.questions, *map(story.pose, bench.invited)][:_MOST_QUESTIONS]
    method = (
        f"The share of {len(questions)} questions that get the exact answer, over {_DRAWS} random codebooks."
    )
    heading("Accuracy against dimension", method)
    with st.spinner("Answering in each dimension"):
        curve = bench.keep(
            "capacity",
            None,
            lambda: capacity_curve(story, questions, _DIMS, reading=bench.reading, draws=_DRAWS),
        )
    capacity_chart(curve, dim)
