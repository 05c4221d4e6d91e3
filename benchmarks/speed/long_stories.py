"""One long story: how time and memory grow, reading prose, and telling it more."""

import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.speed.measuring import STORYKG, rate, run
from kg import Fact, Story, Time
from kg.corpora.generator import Recipe, make_record
from tpr import Reasoner
from tpr.scoring import matches


def long_story(sentences, questions, seed):
    entities = max(100, sentences // 100)
    return make_record(Recipe("containers", seed, sentences, questions, entities=entities), 0)


def growth(setup):
    runs = []
    for size in setup.sizes:
        record = long_story(size, size // 100, setup.seed)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "story.txt")
            path.write_text("\n".join(line.text for line in record.lines))
            runs.append(run(STORYKG, "ask", path, "--json"))
        answers = [json.loads(line)["answer"] for line in runs[-1].output.splitlines()]
        right = sum(map(matches, answers, [line.label for line in record.questions]))
        ratios = ""
        if len(runs) > 1:
            before, now = runs[-2:]
            ratios = (
                f"×{now.seconds / before.seconds:.1f} time, ×{now.megabytes / before.megabytes:.1f} memory"
            )
        entities = max(100, size // 100)
        yield (
            f"`ask`, one story: {size:,} sentences, {entities:,} entities, {len(answers):,} questions",
            f"{runs[-1].seconds:.1f} s, {runs[-1].megabytes:.0f} MB, {right:,} right",
            "",
            ratios,
        )
    if setup.plot:
        _plot(setup.sizes, runs, setup.plot)


def _plot(sizes, runs, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 2.8), layout="constrained")
    for axes, field, title in zip(
        figure.subplots(1, 2), ("seconds", "megabytes"), ("Seconds", "Peak memory, MB"), strict=True
    ):
        values = [getattr(each, field) for each in runs]
        axes.loglog(sizes, values, "o-", label="storykg ask")
        axes.loglog(
            sizes, [values[-1] * size / sizes[-1] for size in sizes], ":", color="gray", label="linear"
        )
        axes.set(title=title, xlabel="Sentences in the story")
        axes.legend(frameon=False)
    figure.savefig(path, dpi=100)


_READ = """
import json, pathlib, sys, time
import kg.language
from kg import Story
paths = sorted(pathlib.Path(sys.argv[1]).glob("*.jsonl"))
texts = [json.loads(line)["story"] for path in paths for line in path.open(encoding="utf-8")]
start = time.perf_counter()
sentences = sum(len(Story.from_text(text).sentences) for text in texts)
print(json.dumps([time.perf_counter() - start, sentences]))
"""


def prose(_):
    folder = Path(__file__).parents[1] / "stories"
    seconds, sentences = min(json.loads(run(sys.executable, "-c", _READ, folder).output) for _ in range(3))
    yield f"Reading {sentences:,} sentences of prose, none repeated", rate(sentences, seconds), "", ""


def live(setup):
    first = {}
    for size in (1000, setup.largest // 10):
        record = long_story(size + 300, 300, setup.seed)
        told = [line.text for line in record.lines if not line.is_question]
        story = Story.from_text(" ".join(told[:size]))
        reasoner = Reasoner(story)
        questions = [line.text for line in record.questions]
        reasoner.ask_many(questions)
        turns = {
            "": zip(told[size:], questions, strict=True),
            **_costly_turns(story, random.Random(setup.seed)),
        }
        for kind, pairs in turns.items():
            times = [_turn(reasoner, more, question) for more, question in pairs]
            median, mean = statistics.median(times), statistics.mean(times)
            yield (
                f"`tell` then `ask`{kind}, {size:,} sentences",
                f"median {median * 1000:.2f} ms, mean {mean * 1000:.2f} ms",
                "",
                f"×{median / first.setdefault(kind, median):.1f} time",
            )


def _costly_turns(story, rng):
    """Something to tell and a question to follow it, of the kinds that docs/limits.md lists."""
    people, places = (
        [name for name in story.sorts if story.sorts[name] == sort] for sort in ("person", "place")
    )
    pairs = [(rng.choice(people), rng.choice(places)) for _ in range(100)]

    def stepping_back():
        for who, place in pairs:
            yield (
                Fact(who, "in", place, "go", who, time=Time(before=len(story.facts) - 5)),
                f"Where is {who}?",
            )

    def by_rules():
        story.tell("All bakers are kind. Kind people are happy.")
        yield from ((f"{who} is a baker.", f"Is {who} happy?") for who, _ in pairs)

    return {
        " who is in a place": [
            (f"{who} went to the {place}.", f"Who is in the {place}?") for who, place in pairs
        ],
        " by the rules": by_rules(),
        " after a step back in time": stepping_back(),
    }


def _turn(reasoner, more, question):
    start = time.perf_counter()
    reasoner.story.tell(more)
    answer = reasoner.ask(question)
    seconds = time.perf_counter() - start
    assert answer.checked
    return seconds
