"""Score answers against the labels of a corpus."""

import os
import re
import time
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Final

from kg.corpora import Line, Part, Record
from kg.story import Path
from tpr.corpus import Files, Options, all_but_faulty, answer_part, choose_reading, map_parts, tally_by_file
from tpr.labels import matches
from tpr.tally import Batch, Tally, Verdict

if TYPE_CHECKING:
    from tpr.baselines import Prediction
    from tpr.baselines.model import Model

__all__ = [
    "MISSES",
    "OUTCOMES",
    "Batch",
    "Options",
    "Tally",
    "Verdict",
    "choose_reading",
    "matches",
    "published_accuracy",
    "score",
    "score_batches",
]

MISSES: Final = ("unknown", "wrong")
OUTCOMES: Final = ("correct", *MISSES)

PUBLISHED_BABI: Final = {
    "train": dict.fromkeys(range(1, 21), 1.0) | {5: 0.998, 16: 0.994},
    "test": dict.fromkeys(range(1, 21), 1.0) | {5: 0.998, 16: 0.995},
}
"""Accuracy by task, from Table 5 of "Reasoning in Vector Space" (Lee et al. 2016)."""


def score(
    files: Files,
    options: Options | None = None,
    *,
    model: Path | None = None,
    progress: Callable[[Batch], object] | None = None,
) -> dict[str, Tally]:
    r"""Score labelled files or folders, and give the tally of each file by its name.

    Args:
        model: The folder of a learned baseline, to answer in place of the reasoner.
        progress: Called with each batch as it is done.

    >>> from kg.corpora import Source
    >>> upload = Source("tale.txt", b"1 Ola went to the den.\n2 Where is Ola?\tden\t1\n")
    >>> score([upload])["tale.txt"].accuracy
    1.0
    """
    return tally_by_file(score_batches(files, options, model=model), progress)


def score_batches(
    files: Files, options: Options | None = None, *, model: Path | None = None, keep: Collection[str] = ()
) -> Iterator[Batch]:
    """Score files a part at a time, in order, so that memory does not grow with the corpus.

    Unless the options name a reading, questions of StepGame's form get `grid`, and others in bAbI's
    format get `babi`.

    Args:
        keep: The outcomes for which verdicts are wanted, such as `MISSES` or `OUTCOMES`.
    """
    options = options or Options()
    if model is None:
        return map_parts(partial(_score_part, options, keep), files, options)
    return map_parts(partial(_score_guesses, os.fspath(model), time.time(), keep), files, options)


def published_accuracy(name: str) -> float | None:
    """What the paper reports for the bAbI file of this name, to show beside a score.

    >>> published_accuracy("en/qa16_basic-induction_test.txt"), published_accuracy("mine.txt")
    (0.995, None)
    """
    match = re.search(r"\bqa([0-9]{1,2})_[a-z-]+_(test|train)\.txt$", name)
    return PUBLISHED_BABI[match[2]].get(int(match[1])) if match else None


def _outcome(answer: str, label: str) -> str:
    return "correct" if matches(answer, label) else "unknown" if answer == "unknown" else "wrong"


def _score_part(options: Options, keep: Collection[str], part: Part) -> Batch:
    batch = Batch(part.source)
    usual = "babi" if part.format == "babi" else "default"
    for posed, answer in answer_part(part, options, batch, usual, brief=not keep):
        # A question that was not read earns nothing, even where the label is "unknown".
        outcome = "unknown" if posed.asked.question is None else _outcome(answer.text, posed.label)
        batch.tally.outcomes[outcome] += 1
        if outcome in keep or answer.rival is not None:
            batch.verdicts.append(posed.verdict(part.source, outcome, answer))
    return batch


def _score_guesses(model: str, run: float, keep: Collection[str], part: Part) -> Batch:
    batch, predict = Batch(part.source), _loaded(model, run).predict

    def guess(records: list[Record]) -> "list[tuple[Line, Prediction]]":
        for record in records:
            if record.fault is not None:
                raise record.fault
        questions = [line for record in records for line in record.questions]
        return list(zip(questions, predict(records), strict=True))

    def skip(record: Record, error: Exception) -> None:
        batch.skip(record.locate(error, part.source), record.questions)

    for line, answer in all_but_faulty(guess, part.records(), skip):
        if line.label is None:
            batch.tally.unlabelled += 1
            continue
        outcome = _outcome(answer.text, line.label)
        batch.tally.outcomes[outcome] += 1
        if outcome in keep:
            batch.verdicts.append(
                Verdict(part.source, line.file_line, line.label, outcome, "", answer.to_dict())
            )
    return batch


@lru_cache(maxsize=1)
def _loaded(model: str, run: float) -> "Model":
    """Load a model once a run in each process. It may be retrained between runs."""
    from tpr.baselines import load_model

    return load_model(model)
