"""Find facts among unrelated prose, after BABILong (Kuratov et al. 2024).

    python benchmarks/haystack.py BABI_TEST BOOK [--words 100000] [--questions 20]

For each of bAbI's tasks 1 to 5, the sentences before a question are scattered, in order and outside
quotations, through the book, which is repeated to the given length. Each such text is read from the start.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from kg import Story
from kg.corpora import Line, read_records
from kg.language import is_question, split_sentences
from tpr import Reasoner
from tpr.labels import matches


def filler(book: Path, words: int) -> list[str]:
    """The book's sentences, over and over until they have this many words."""
    sentences = []
    for sentence in cycle(split_sentences(book.read_text(encoding="utf-8-sig"))):
        if words <= 0:
            break
        if not is_question(sentence):
            sentences.append(sentence)
            words -= len(sentence.split())
    return sentences


def cases(task_file: Path) -> Iterator[tuple[list[str], Line]]:
    """Each question of a bAbI file, with the statements before it."""
    for record in read_records(task_file):
        told = []
        for line in record.lines:
            if line.is_question:
                yield list(told), line
            else:
                told.append(line.text)


def scatter(facts: list[str], hay: list[str], rng: random.Random) -> Story:
    """The story of the filler with the facts between its sentences."""
    sentences = list(hay)
    places = sorted(rng.randrange(len(hay) + 1) for _ in facts)
    for place, fact in reversed(list(zip(places, facts, strict=True))):
        sentences.insert(place, fact)
    story = Story()
    for number, sentence in enumerate(sentences, 1):
        story.read_sentence(number, sentence)
    return story


def main() -> None:
    """Print the score of each task, and each miss."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("babi", type=Path)
    parser.add_argument("book", type=Path)
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--questions", type=int, default=20, help="for each task")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, hay = random.Random(options.seed), filler(options.book, options.words)
    total: Counter[str] = Counter()
    start = time.process_time()
    for task in range(1, 6):
        counts: Counter[str] = Counter()
        for facts, asked in rng.sample(
            list(cases(next(options.babi.glob(f"qa{task}_*")))), options.questions
        ):
            answer = Reasoner(scatter(facts, hay, rng)).ask(asked.text)
            right = matches(answer.text, asked.label or "")
            counts.update(
                {
                    "right": right,
                    answer.status: 1,
                    "proved and wrong": answer.status == "proved" and not right,
                }
            )
            if not right:
                print(f"  {asked.text} {asked.label}, not {answer.text} ({answer.status} {answer.support})")
        print(f"task {task}: {dict(counts)}", flush=True)
        total += counts
    questions = 5 * options.questions
    seconds = (time.process_time() - start) / questions
    print(f"{total['right']} of {questions} right in {options.words:,} words; {seconds:.1f} s of CPU each")


if __name__ == "__main__":
    main()
