"""The steps of a proof, in plain words."""

from typing import Final

from kg.answers import Step
from ui.dashboard.markup import heading, remark, row, show_rows, text
from ui.dashboard.workbench import Outcome, Workbench
from ui.words import sentences

_MOST_STEPS: Final = 300


def show_proof(bench: Workbench, outcome: Outcome) -> None:
    """One line a step; what is inferred stands out from what is stated."""
    steps = outcome.proof[-_MOST_STEPS:]
    if not steps:
        return
    given = dict.fromkeys(step.assumption for step in outcome.proof if step.assumption and not step.guessed)
    heading("Proof", f"Given that {'; '.join(given)}." if given else "")
    if len(steps) < len(outcome.proof):
        remark(f"The last {len(steps)} of {len(outcome.proof):,} steps.")
    show_rows((_line(step, bench.unit) for step in steps), "proof")


def _line(step: Step, unit: str) -> str:
    stated = step.rule in ("stated", "given")
    notes = [step.rule] * (step.rule != "stated") + [sentences(step.sentences, unit)] * bool(step.sentences)
    notes += [f"assuming {step.assumption}"] * step.guessed
    return row("" if stated else "so", step.words, text("; ".join(notes)), "" if stated else "inferred")
