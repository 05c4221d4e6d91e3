"""Public corpora, from text to cross-checked and scored answers, beside clingo."""

import json
import sys

from benchmarks.speed.asp import Program
from benchmarks.speed.measuring import STORYKG, rate, run, timed
from kg.corpora import read_records
from tpr.scoring import matches

# A new process each time, so that no sentence is in the reader's cache. Imports are not timed.
_IN_PROCESS = """
import json, sys, time
import kg.language, kg.search
from tpr.scoring import score
start = time.perf_counter()
tallies = score([sys.argv[1]]).values()
seconds = time.perf_counter() - start
print(json.dumps([seconds, sum(tally.outcomes["correct"] for tally in tallies)]))
"""


def babi(setup):
    return _corpus("bAbI test", setup.data / "babi" / "test")


def stepgame(setup):
    return _corpus("StepGame", setup.data / "stepgame")


def _corpus(name, folder):
    if not folder.is_dir():
        yield name, f"not run: no data in {folder}", "", ""
        return
    records = [record for path in sorted(folder.rglob("*.txt")) for record in read_records(path)]
    labels = [line.label for record in records for line in record.questions]
    programs = [Program(record.read()) for record in records]
    theirs, models = timed(lambda: [program.solve() for program in programs], repeats=2)
    answers = [
        answer for program, model in zip(programs, models, strict=True) for answer in program.answers(model)
    ]
    peer = f"clingo {rate(len(labels), theirs)}, {sum(map(matches, answers, labels)):,} right"
    ours, right = min(json.loads(run(sys.executable, "-c", _IN_PROCESS, folder).output) for _ in range(5))
    yield (
        f"{name}, {len(labels):,} questions, in process",
        f"{rate(len(labels), ours)}, {right:,} right",
        peer,
        f"{theirs / ours:.1f}",
    )
    whole = run(STORYKG, "eval", folder, repeats=5)
    yield f"{name}, the whole `eval` process", f"{whole.seconds:.2f} s, {whole.megabytes:.0f} MB", "", ""
