"""Train the learned baselines on the 20 bAbI tasks, and print the tables of docs/baselines.md.

    python benchmarks/baselines.py BABI WORK

BABI holds the folders `train` and `test`. WORK keeps each model and each figure as it comes, so an
interrupted run goes on where it stopped. Training never opens a test file.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from statistics import mean

from kg.corpora import Record, generator, open_output, read_records
from tpr import baselines
from tpr.labels import matches

STAGES = ("trials", "train", "test")
SEED = 0
TASKS = range(1, 21)
PAPERS_TASKS = [task for task in TASKS if task not in (8, 19)]
# In the other tasks a longer story needs more names than the training stories have.
SAME_CAST = [1, 2, 3, *range(5, 14)]
GENERATED_QUESTIONS = 500

# Cheapest first.
RECIPES = {
    "Bag of words": baselines.Recipe.of("bow", seed=SEED),
    "Multi-hop": baselines.Recipe.of("multihop", seed=SEED),
    "LSTM": baselines.Recipe.of("lstm", seed=SEED),
    "Attention": baselines.Recipe.of("attention", seed=SEED),
    "Multi-hop, from proofs": baselines.Recipe.of("multihop", seed=SEED, relevance="proofs"),
}
# Why the defaults are not all the paper's. These are judged on the development split alone.
TRIALS = {
    "LSTM, as published": baselines.Recipe("lstm", seed=SEED),
    "LSTM, scaled start": baselines.Recipe("lstm", seed=SEED, start="scaled"),
    "Attention, as published": baselines.Recipe("attention", seed=SEED),
}
TRIAL_TASKS = (1, 6, 13)
MODELS = ["Bag of words", "LSTM", "Attention", "Multi-hop"]
TENSORS = "Tensors"

# Table 1 of "Solving the Prerequisites". Its MemNet column is from Weston et al. 2015.
PAPER = {
    "Paper: LSTM": (44, 24, 24, 74, 60, 62, 77, None, 64, 44, 60, 53, 89, 39, 52, 45, 58, 91, None, 96),
    "Paper: attention": (82, 27, 25, 63, 88, 82, 87, None, 88, 76, 82, 75, 90, 67, 32, 25, 63, 92, None, 99),
    "Paper: MemNet": (
        100,
        100,
        100,
        100,
        98,
        100,
        85,
        91,
        100,
        98,
        100,
        100,
        100,
        99,
        100,
        100,
        65,
        95,
        36,
        100,
    ),
}

CAST = {
    "women": "Mary Sandra Julie Emily Gertrude Jessica Winona Lily",
    "men": "John Daniel Bill Fred Jeff Antoine Jason Sumit Yann Bernhard Brian Greg Julius",
    "places": "bathroom bedroom cinema garden hallway kitchen office park school",
    "things": "apple football milk",
}


class Study:
    """The figures, each measured once and kept in `figures.json`."""

    def __init__(self, babi: Path, work: Path) -> None:
        self.babi, self.work, self.file = babi, work, work / "figures.json"
        work.mkdir(parents=True, exist_ok=True)
        self.figures: dict[str, float] = json.loads(self.file.read_text()) if self.file.exists() else {}

    def get(self, what: str, system: str, task: int) -> float | None:
        """A figure, if it has been measured."""
        if system in PAPER:
            return PAPER[system][task - 1]
        return self.figures.get(f"{what}/{system}/{task}")

    def put(self, what: str, system: str, task: int, value: float) -> None:
        """Keep a figure."""
        self.figures[f"{what}/{system}/{task}"] = value
        print(f"{system}, task {task}, {what}: {value:.1f}", file=sys.stderr)
        with open_output(self.file) as output:
            json.dump(self.figures, output, indent=0)

    def stories(self, split: str, task: int) -> list[Record]:
        """One of bAbI's files."""
        (file,) = (self.babi / split).glob(f"qa{task}_*")
        return list(read_records(file))

    def folder(self, system: str, task: int) -> Path:
        """Where a model is saved."""
        return self.work / system / str(task)

    def train(self, system: str, task: int) -> None:
        """Train a model, unless that is done."""
        if self.get("seconds", system, task) is None:
            start = time.process_time()
            recipe = (RECIPES | TRIALS)[system]
            model = baselines.train(self.stories("train", task), self.folder(system, task), recipe)
            self.put("development", system, task, 100 * model.history.accuracy)
            self.put("seconds", system, task, time.process_time() - start)

    def test(self, systems: Iterable[str], task: int) -> None:
        """Score the reasoner and the trained models on each set of stories."""
        sets: dict[str, Callable[[], list[Record]]] = {
            "test": partial(self.stories, "test", task),
            "renamed": partial(self.renamed, task),
        }
        if task in SAME_CAST:
            sets |= {
                "generated": partial(self.generated, task, 1),
                "longer": partial(self.generated, task, 10),
            }
        for what, make in sets.items():
            records = cache(make)
            for system in systems:
                ready = system == TENSORS or self.get("seconds", system, task) is not None
                if ready and self.get(what, system, task) is None:
                    labels = [line.label or "" for record in records() for line in record.questions]
                    answers = self.answer(system, task, records())
                    self.put(what, system, task, 100 * mean(map(matches, answers, labels)))

    def answer(self, system: str, task: int, records: Sequence[Record]) -> list[str]:
        """One answer for each question."""
        if system != TENSORS:
            return [guess.text for guess in baselines.load_model(self.folder(system, task)).predict(records)]
        from tpr import Settings, answer_batch

        pairs = [(story, asked) for story in map(Record.read, records) for asked in story.questions]
        return [answer.text for answer in answer_batch(pairs, Settings(reading="babi"))]

    def renamed(self, task: int) -> list[Record]:
        """The test stories, with an invented word for each person, room, thing and animal."""
        return [generator.rename(record, generator.BABI_WORDS, SEED) for record in self.stories("test", task)]

    def generated(self, task: int, times: int) -> list[Record]:
        """New stories with the cast of the training stories, and `times` their mean length."""
        training = self.stories("train", task)
        length = round(mean(len(record.lines) - len(record.questions) for record in training))
        seen = {word for record in training for line in record.lines for word in line.text[:-1].split()}
        cast = {part: tuple(word for word in words.split() if word in seen) for part, words in CAST.items()}
        recipe = generator.Recipe(task, seed=SEED, length=times * length, questions=5, vocabulary=cast)
        return list(generator.generate(recipe, GENERATED_QUESTIONS // 5))

    def row(self, name: object, what: str, systems: Sequence[str], tasks: Iterable[int]) -> list[str]:
        """Means over tasks, or the sum in minutes for times. A dash stands for any that is incomplete."""
        cells = [str(name)]
        for system in systems:
            values = [value for task in tasks if (value := self.get(what, system, task)) is not None]
            if len(values) < len(list(tasks)):
                cells.append("–")
            elif what == "seconds":
                cells.append(f"{sum(values) / 60:.1f}")
            else:
                cells.append(f"{mean(values):.{0 if system in PAPER and len(values) == 1 else 1}f}")
        return cells

    def show(self) -> None:
        """Print the tables as Markdown."""
        systems = [*MODELS, "Multi-hop, from proofs", TENSORS, *PAPER]
        rows = [self.row(task, "test", systems, [task]) for task in TASKS]
        rows += [
            self.row("Mean of 18", "test", systems, PAPERS_TASKS),
            self.row("Mean of 20", "test", systems, TASKS),
        ]
        print_table(["Task", *systems], rows)
        systems = [*MODELS, TENSORS]
        print_table(
            ["Stories", *systems],
            [
                self.row("Test, 20 tasks", "test", systems, TASKS),
                self.row("Test renamed, 20 tasks", "renamed", systems, TASKS),
                self.row("Test, 12 tasks", "test", systems, SAME_CAST),
                self.row("Generated, 12 tasks", "generated", systems, SAME_CAST),
                self.row("Generated ten times longer, 12 tasks", "longer", systems, SAME_CAST),
            ],
        )
        systems = sorted([*TRIALS, "LSTM", "Attention"])
        print_table(["Task", *systems], [self.row(n, "development", systems, [n]) for n in TRIAL_TASKS])
        systems = [*MODELS, "Multi-hop, from proofs"]
        print_table(["", *systems], [self.row("CPU minutes to train all 20", "seconds", systems, TASKS)])


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print one Markdown table."""
    for row in headers, ["---", *["---:"] * (len(headers) - 1)], *rows:
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    """Run the stages that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("babi", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--stages", nargs="*", choices=STAGES, default=STAGES)
    parser.add_argument("--systems", nargs="+", choices=[*RECIPES, TENSORS], default=[*RECIPES, TENSORS])
    parser.add_argument("--tasks", nargs="+", type=int, choices=TASKS, default=TASKS, metavar="N")
    asked = parser.parse_args()
    study = Study(asked.babi, asked.work)
    for system in TRIALS if "trials" in asked.stages else ():
        for task in TRIAL_TASKS:
            study.train(system, task)
    for system in asked.systems if "train" in asked.stages else ():
        for task in asked.tasks if system != TENSORS else ():
            study.train(system, task)
    for task in asked.tasks if "test" in asked.stages else ():
        study.test(asked.systems, task)
    study.show()


if __name__ == "__main__":
    main()
