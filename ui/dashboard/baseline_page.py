"""A trained model's answer and attention, beside the proof for the same question."""

import os
from typing import TYPE_CHECKING, Final

import streamlit as st

from kg.corpora import Record
from tpr.baselines import Prediction, load_model
from tpr.scoring import matches
from ui.dashboard.markup import heading, notice, remark, row, show_rows, showing_faults, text
from ui.dashboard.proof import show_proof
from ui.dashboard.question import ask, show_answer, show_card
from ui.dashboard.server import LAUNCH
from ui.dashboard.workbench import Outcome, Workbench

if TYPE_CHECKING:
    from tpr.baselines.model import Model

_MOST_SENTENCES: Final = 100
_HOW_TO_TRAIN: Final = """\
storykg generate 2 --stories 200 -o stories.txt
storykg train --model attention stories.txt -o model
storykg ui --model model"""

state = st.session_state


def show(bench: Workbench) -> None:
    """Draw the page."""
    outcome = ask(bench)
    if outcome is None:
        return
    reasoned, learned = st.container(key="panes").columns(2, gap="medium")
    with reasoned:
        heading("The reasoner")
        show_answer(bench, outcome)
        show_proof(bench, outcome)
    with learned:
        heading("A trained model")
        result = st.container()
        with showing_faults():
            if (model := _choose_model()) is not None:
                with result, showing_faults():
                    _show_prediction(bench, outcome, _predict(bench, outcome, model))
                remark(model.description)


def _choose_model() -> "Model | None":
    folder = LAUNCH.model or ""
    # Visitors from other machines may not look into this one's folders.
    if LAUNCH.private:
        folder = st.text_input("Model folder", folder, key="model_folder", persist_state="session").strip()
    if not folder:
        notice(
            "info",
            "A learned baseline can answer the same question, and show what it attends to. To train one:",
        )
        st.code(_HOW_TO_TRAIN, "bash", wrap_lines=True)
        return None
    if state.get("model", ("",))[0] != folder:
        with st.spinner("Loading the model"):
            state.model = folder, load_model(os.path.expanduser(folder))  # noqa: PTH111  (Path's can raise)
    model: Model = state.model[1]
    return model


def _predict(bench: Workbench, outcome: Outcome, model: "Model") -> Prediction:
    def predict() -> Prediction:
        if bench.record.graph is not None:
            return model.ask(bench.story, outcome.question)
        told = [line for line in bench.record.lines if not line.is_question][: outcome.told]
        return model.ask(Record(bench.record.id, told), outcome.question)

    return bench.keep("prediction", (id(model), outcome.question, outcome.told), predict)


def _show_prediction(bench: Workbench, outcome: Outcome, guess: Prediction) -> None:
    verdict = "agrees" if matches(guess.text, outcome.text) else "differs"
    badges = [
        text(f"likely, probability {guess.probability:.2f}", "badge"),
        text(f"{verdict} {'with' if verdict == 'agrees' else 'from'} the reasoner", f"badge {verdict}"),
    ]
    show_card("likely guess", guess.question, guess.text, badges, [guess.message] * bool(guess.message))
    if not guess.attention:
        remark("This kind of model has no attention: it reads all sentences alike.")
        return
    support, weights = set(outcome.support), guess.attention
    shown = sorted(
        sorted(weights, key=lambda number: (number in support, weights[number]))[-_MOST_SENTENCES:]
    )
    part = f" These are {len(shown)} of {len(weights):,}." * (len(shown) < len(weights))
    heading("Attention", f"The model's weight on each sentence. Those that the proof uses are blue.{part}")

    def line(number: int) -> str:
        bar = f'<i class="weight" style="--weight:{weights[number]:.0%}"></i>{weights[number]:.2f}'
        return row(number, bench.sentence(number), bar, "support" * (number in support))

    show_rows(map(line, shown), "attention")
