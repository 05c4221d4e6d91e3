"""Find the labels of a corpus that their stories do not bear out, and correct them."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Final

from kg import Fact, Rule, Story
from kg.corpora import Correction, Part
from kg.facts import GENDER
from tpr.answer import Answer
from tpr.corpus import Files, Options, Posed, answer_part, map_parts
from tpr.labels import in_style_of, matches
from tpr.tally import Batch, Verdict

FINDINGS: Final = ("wrong", "ambiguous", "unsupported", "unread")
"""The story gives another answer; allows this one and another; does not tell; may have been misread."""


def audit(
    files: Files, options: Options | None = None, *, progress: Callable[[Batch], object] | None = None
) -> list[Verdict]:
    r"""Each label in these files or folders that differs from our answer, with the finding and the proof.

    Args:
        progress: Called with each batch as it is done.

    Raises:
        StoryKGError: At a malformed story. To go on past one, use `audit_batches`.

    >>> from kg.corpora import Source
    >>> [verdict] = audit([Source("tale.txt", b"1 Ola went to the den.\n2 Where is Ola?\tyard\t1\n")])
    >>> verdict.outcome, verdict.label, verdict.answer["answer"]
    ('wrong', 'yard', 'den')
    """
    verdicts = []
    for batch in audit_batches(files, options):
        if batch.errors:
            raise batch.errors[0]
        verdicts += batch.verdicts
        if progress is not None:
            progress(batch)
    return verdicts


def audit_batches(files: Files, options: Options | None = None, *, correct: bool = False) -> Iterator[Batch]:
    """Audit files a part at a time, in order, so that memory does not grow with the corpus.

    Unless the options name a reading, questions of StepGame's form get `grid`, and others the default.

    Args:
        correct: Also give each part's text with its labels corrected. A wrong or unsupported label is
            replaced by our answer, an ambiguous one accepts that too, and an unread one is left.
    """
    options = options or Options()
    return map_parts(partial(_audit_part, options, correct), files, options)


def _audit_part(options: Options, correct: bool, part: Part) -> Batch:
    batch, corrections = Batch(part.source), []
    for posed, answer in answer_part(part, options, batch, "default"):
        finding = _finding(posed, answer)
        batch.tally.outcomes[finding] += 1
        if finding != "correct" or answer.rival is not None:
            cited = sorted({*answer.support, *answer.unread})
            batch.verdicts.append(
                posed.verdict(part.source, finding, answer)._replace(
                    sentences=tuple((number, posed.story.sentences.get(number, "")) for number in cited),
                    proof=tuple(map(str, answer.proof)),
                )
            )
        if finding not in ("correct", "unread"):
            corrections.append(_correction(posed, answer, finding))
    if correct:
        batch.corrected = part.corrected(corrections)
    return batch


def _finding(posed: Posed, answer: Answer) -> str:
    if matches(answer.text, posed.label):
        return "correct"
    if any(matches(alternative, posed.label) for alternative in answer.alternatives):
        return "ambiguous"
    if _may_be_misread(posed, answer):
        return "unread"
    return "unsupported" if answer.status in ("unknown", "conflict") else "wrong"


def _may_be_misread(posed: Posed, answer: Answer) -> bool:
    """Whether the fault may be ours: in the question, or in a sentence that bears on it."""
    asked = posed.asked
    if asked.question is None or answer.unread or answer.rival is not None:
        return True
    guesses = _guesses(posed.story)
    if answer.status == "unknown":
        # Any sentence that was not read might have told. Gender, guessed from most names, hides nothing.
        return bool(asked.unread) or any(getattr(told, "relation", "") != GENDER for told in guesses)
    assumptions = [step.assumption for step in answer.proof if step.guessed]
    return any(told.guess in assumption for assumption in assumptions for told in guesses)


@lru_cache(maxsize=1)
def _guesses(story: Story) -> list[Fact | Rule]:
    statements: list[Fact | Rule] = [*story.facts, *story.rules]
    return [statement for statement in statements if statement.guess]


def _correction(posed: Posed, answer: Answer, finding: str) -> Correction:
    label = in_style_of(posed.label, answer.text)
    if finding == "ambiguous":
        label = f"{posed.label}|{label}"
        return Correction(*posed.place, label, tuple(sorted({*posed.line.support, *answer.support})))
    return Correction(*posed.place, label, tuple(answer.support))
