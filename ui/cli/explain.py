"""What `--explain` shows: how each sentence was read, the steps of a proof, and its algebra."""

from collections.abc import Iterator, Sequence
from typing import Final

from kg import Story
from kg.wording import readings_by_sentence
from tpr import Answer

MAX_SENTENCES_SHOWN: Final = 200


def explain_reading(story: Story, answers: Sequence[Answer]) -> Iterator[str]:
    """Each sentence with its facts and rules. Of a long story, only those that the answers cite."""
    shown = set(story.sentences)
    if len(shown) > MAX_SENTENCES_SHOWN:
        shown &= {number for answer in answers for number in (*answer.support, *answer.unread)}
        yield f"How the story was read ({len(shown):,} of {len(story.sentences):,} sentences are cited)"
    else:
        yield "How the story was read"
    read_as = readings_by_sentence(story)
    for unread in story.unread:
        read_as[unread.sentence].append(f"not read: {unread.reason}")
    for number in sorted(shown):
        yield f"  [{number}] {story.sentences[number]}"
        for text in read_as[number] or ["no fact"]:
            yield f"      {text}"


def explain_answer(answer: Answer) -> Iterator[str]:
    """The steps of the proof in words, then as matrix algebra."""
    if answer.proof:
        yield "Proof"
        yield from (f"  {step}" for step in answer.proof)
        if lines := answer.derivation().lines():
            yield "Derivation"
            yield from (f"  {line}" for line in lines)
