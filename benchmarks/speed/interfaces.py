"""What each way in costs: starting the command, single questions, the dashboard and a cluster."""

import statistics
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from benchmarks.speed.long_stories import long_story
from benchmarks.speed.measuring import STORYKG, rate, run, timed
from kg.corpora.generator import Recipe, generate
from tpr import Reasoner, answer_batch


def start_up(_):
    numpy = run(sys.executable, "-c", "import numpy", repeats=15).seconds
    for name, arguments in (("--help", []), ("ask", [files("storykg_examples") / "key.txt"])):
        seconds = run(STORYKG, name, *arguments, repeats=15).seconds
        yield (
            f"`storykg {name}`, whole process",
            f"{seconds * 1000:.0f} ms",
            f"`import numpy` {numpy * 1000:.0f} ms",
            f"×{seconds / numpy:.1f} time",
        )


def one_at_a_time(setup):
    records = list(generate(Recipe("mixture", setup.seed, interleave=False), 500))
    stories = [record.read() for record in records]
    count = sum(len(story.questions) for story in stories)

    def singly():
        for story in stories:
            reasoner = Reasoner(story)
            for asked in story.questions:
                reasoner.ask(asked.text)

    def batch():
        return answer_batch([(story, asked) for story in stories for asked in story.questions])

    for name, work in (
        ("`ask`, one at a time", singly),
        ("`answer_batch`", batch),
        ("`answer_batch` with every proof", lambda: [answer.proof for answer in batch()]),
    ):
        yield f"Python, generated mixtures, {name}", rate(count, timed(work, repeats=3)[0]), "", ""


def _story_page():
    from ui.dashboard import story_page
    from ui.dashboard.sidebar import choose_story

    story_page.show(choose_story())


def dashboard(setup):
    """The server's work for one page; the browser's drawing is not counted."""
    from streamlit.testing.v1 import AppTest

    page = AppTest.from_function(_story_page, default_timeout=300).run()
    for size in (100, 10_000):
        record = long_story(size, 9, setup.seed)
        text = "\n".join(line.text for line in record.lines if not line.is_question)
        loading, _ = timed(page.text_area(key="text").set_value(text).run)
        asking = [timed(page.text_input(key="question").set_value(q.text).run)[0] for q in record.questions]
        assert not page.exception
        yield (
            f"Dashboard, a story of {size:,} sentences",
            f"{loading:.2f} s to load, {statistics.median(asking):.2f} s a question",
            "",
            "",
        )


def cluster(setup):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        run(
            STORYKG,
            "generate",
            "2",
            "--seed",
            setup.seed,
            "--stories",
            setup.largest // 5,
            "--questions",
            5,
            "-o",
            path,
        )
        serial, parallel = run(STORYKG, "eval", path), run(STORYKG, "eval", path, "--workers", 2)
    assert serial.output == parallel.output
    yield (
        f"`eval --workers 2`, {setup.largest:,} questions",
        f"{parallel.seconds:.1f} s",
        f"serial {serial.seconds:.1f} s, {serial.megabytes:.0f} MB",
        f"{serial.seconds / parallel.seconds:.2f}",
    )
