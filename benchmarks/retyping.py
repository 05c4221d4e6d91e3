"""Retype clean stories as people do, and count the right answers that are lost.

    python benchmarks/retyping.py benchmarks/stories/batch-3[5-8].jsonl

Each line of a file is {"tier", "story", "questions": [{"question", "answer"}]}. A bAbI file will do too.
"""

import argparse
import json
import re
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from kg import Story
from kg.corpora import read_records
from kg.language import split_sentences
from tpr import Settings, answer_batch
from tpr.labels import matches


def unstopped(sentences, between):
    return between.join(text if re.search(r"[ap]\.m\.$", text) else text.rstrip(".") for text in sentences)


def title_case(text):
    return re.sub(r"(?<![\w'’])[a-z]", lambda letter: letter[0].upper(), text)


def one_stop_forgotten(sentences):
    middle = (len(sentences) - 1) // 2
    return " ".join(
        [*sentences[:middle], unstopped(sentences[middle : middle + 1], ""), *sentences[middle + 1 :]]
    )


WAYS = {
    "wrapped": (lambda told: textwrap.fill(" ".join(told), 50, break_on_hyphens=False), str),
    "lines": (lambda told: unstopped(told, "\n"), str),
    "lower-lines": (lambda told: unstopped(told, "\n").lower(), str.lower),
    "lower": (lambda told: " ".join(told).lower(), str.lower),
    "upper": (lambda told: " ".join(told).upper(), str.upper),
    "title": (lambda told: title_case(" ".join(told)), str),
    "first-letters": (lambda told: " ".join(map(str.capitalize, told)), str.capitalize),
    "lower-question": (" ".join, lambda question: question.lower().rstrip("?")),
    "one-stop-less": (one_stop_forgotten, str),
    "no-stops": (lambda told: unstopped(told, " "), str),
    "lower-no-stops": (lambda told: unstopped(told, " ").lower(), str.lower),
}
"""How the sentences of a story are retyped, and how its questions are."""


def read_stories(path):
    """Each story's tier, text, and questions with their labels. A bAbI story has only its last question."""
    if path.suffix == ".jsonl":
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            yield record["tier"], record["story"], [(q["question"], q["answer"]) for q in record["questions"]]
        return
    for record in read_records(path):
        last = record.questions[-1]
        told = [line.text for line in record.lines if not line.is_question and line.number < last.number]
        yield "bAbI", " ".join(told), [(last.text, last.label)]


def answered(text, questions):
    story = Story.from_text(text)
    return story, answer_batch([(story, story.pose(question)) for question in questions], Settings())


def bare(story):
    return [text.lower().rstrip(".") for text in story.sentences.values()]


def compare(text, labelled, ways, verbose):
    """For each way, the counts of one story."""
    clean, expected = answered(text, [question for question, _ in labelled])
    for way in ways:
        retell, reask = WAYS[way]
        story, answers = answered(
            retell(split_sentences(text)), [reask(question) for question, _ in labelled]
        )
        counts = Counter(stories=1, split=bare(story) != bare(clean))
        for (question, label), before, after in zip(labelled, expected, answers, strict=True):
            if matches(before.text, label):
                is_lost = not matches(after.text, label)
                counts.update(
                    right=1,
                    lost=is_lost,
                    proved=is_lost and after.status == "proved",
                    weakened=not is_lost and before.status == "proved" != after.status,
                )
                if is_lost and verbose:
                    told = " | ".join(story.sentences.values())
                    print(f"{way}: {told} {question} {after.text} ({after.status})")
        yield way, counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("-v", "--verbose", action="store_true", help="list the answers that are lost")
    arguments = parser.parse_args()
    totals = defaultdict(Counter)
    for path in arguments.files:
        for tier, text, labelled in read_stories(path):
            for way, counts in compare(text, labelled, arguments.ways, arguments.verbose):
                totals[tier, way].update(counts)
    print("| Tier | Way | Stories split otherwise | Answers lost | Lost, yet `proved` | No longer `proved` |")
    print("|---|---|---|---|---|---|")
    for (tier, way), counts in totals.items():
        split, lost = f"{counts['split']} of {counts['stories']}", f"{counts['lost']} of {counts['right']}"
        print(f"| {tier} | {way} | {split} | {lost} | {counts['proved']} | {counts['weakened']} |")


if __name__ == "__main__":
    main()
