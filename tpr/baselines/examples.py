"""Turn stories into numbered words, and group their questions into batches."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

from kg.corpora.records import Line, Record
from kg.errors import LimitExceeded, StoryKGError

MAX_SENTENCE_WORDS = 200
MAX_STORY_WORDS = 50_000
MAX_ANSWER_ITEMS = 32

Words = tuple[int, ...]


@lru_cache(maxsize=1 << 14)
def split_words(text: str) -> tuple[str, ...]:
    """Lower-case words, without punctuation. Saved models depend on this rule.

    >>> split_words("Mary's key is in the Garden.")
    ('mary', 's', 'key', 'is', 'in', 'the', 'garden')
    """
    return tuple(re.findall(r"\w+", unicodedata.normalize("NFKC", text).lower()))


def answer_items(line: Line) -> list[str]:
    """The items of a label: one, or those of a list or route. Of `a|b`, the first is learned."""
    items = (item.strip() for item in (line.label or "").split("|")[0].split(","))
    return [item for item in items if item]


class Vocabulary(NamedTuple):
    """The words that a model reads and the answers that it can give, each numbered from 1.

    Attributes:
        slots: The most items in an answer.
        hops: The most supporting sentences of a question.
    """

    words: list[str]
    answers: list[str]
    slots: int
    hops: int

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        """Collect it from labelled stories."""
        words = {word for record in records for line in record.lines for word in split_words(line.text)}
        questions = [line for record in records for line in record.questions]
        labels = [answer_items(line) for line in questions]
        slots = max(map(len, labels))
        if slots > MAX_ANSWER_ITEMS:
            raise LimitExceeded(f"a label lists {slots} items; a model learns at most {MAX_ANSWER_ITEMS}")
        answers = {item for label in labels for item in label}
        return cls(sorted(words), sorted(answers), slots, max(len(set(line.support)) for line in questions))


@dataclass(eq=False)
class Passage:
    """The statements of one story, which all its questions share.

    Attributes:
        sentences: Their words. Each unseen word has a negative number of its own; 0 is padding.
        unseen: Those words, in order of first use.
    """

    id: str
    numbers: list[int] = field(default_factory=list)
    sentences: list[Words] = field(default_factory=list)
    unseen: dict[str, int] = field(default_factory=dict)


class Example(NamedTuple):
    """A question as of its place in a story.

    Attributes:
        told, length, width: The sentences before it, their words, and the words of the longest.
        unseen: The unseen words in those sentences and in the question.
        answer: The label's items; empty when only predicting.
        support: The positions, from 0, of the relevant sentences; empty when only predicting.
    """

    passage: Passage
    text: str
    question: Words
    told: int
    length: int
    width: int
    unseen: tuple[str, ...]
    answer: Words = ()
    support: tuple[int, ...] = ()

    @property
    def sentences(self) -> list[Words]:
        """The story so far."""
        return self.passage.sentences[: self.told]


def encode(records: Iterable[Record], vocabulary: Vocabulary, *, labelled: bool = False) -> list[Example]:
    """One example for each question. Labels are read only if `labelled`.

    Raises:
        LimitExceeded: If a sentence or a story is too long.
    """
    known = {word: number for number, word in enumerate(vocabulary.words, 1)}
    answers = {item: number for number, item in enumerate(vocabulary.answers, 1)}
    examples = []
    for record in records:
        if record.fault is not None:
            raise record.fault
        if record.graph is not None:
            raise StoryKGError(f"a learned model reads English text, and story {record.id} is a graph")
        passage = Passage(record.id)
        positions: dict[int, int] = {}
        length = width = 0
        for line in record.lines:
            unseen = dict(passage.unseen) if line.is_question else passage.unseen
            words = tuple(
                known.get(word) or unseen.setdefault(word, -1 - len(unseen))
                for word in split_words(line.text)
            )
            _check_limits(record, line, len(words), length)
            if line.is_question:
                example = Example(
                    passage, line.text, words, len(passage.sentences), length, width, tuple(unseen)
                )
                if labelled:
                    example = example._replace(
                        answer=tuple(answers[item] for item in answer_items(line)),
                        support=tuple(sorted({positions[n] for n in line.support if n in positions})),
                    )
                examples.append(example)
            elif words:
                positions[line.number] = len(passage.sentences)
                passage.numbers.append(line.number)
                passage.sentences.append(words)
                length, width = length + len(words), max(width, len(words))
    return examples


def _check_limits(record: Record, line: Line, words: int, story_words: int) -> None:
    for what, count, most in ("sentence", words, MAX_SENTENCE_WORDS), ("story", story_words, MAX_STORY_WORDS):
        if count > most:
            raise LimitExceeded(
                f"a learned model reads at most {most:,} words in a {what}, and story {record.id} has more",
                line=line.file_line or None,
            )
