"""Whatever is typed, reading and answering it raises nothing, and the engines agree."""

import json
import os
import random
from pathlib import Path

from kg import Story
from tpr import Reasoner

STORIES = Path(__file__).parents[3] / "benchmarks" / "stories" / "batch-1.jsonl"
ODDITIES = [
    *",.?!;:\"'()-",
    "’s",
    "0",
    "1,000",
    "25:61",
    "٣",
    "²",
    "\x00",
    "ß",
    "İ",
    "e\u0301",
    "🙂",
    "A",
    "I",
    "\n",
]


def damaged(text, words, rng):
    parts = text.split()
    for _ in range(rng.randint(1, 2 + len(parts) // 6)):
        at = rng.randrange(len(parts) + 1)
        parts[at : at + rng.randrange(3)] = rng.choices(
            rng.choice([words, words, ODDITIES]), k=rng.randrange(3)
        )
    return rng.choice([str, str, str, str.lower, str.upper, str.title])(" ".join(parts))


def test_damaged_stories_and_questions():
    records = [json.loads(line) for line in STORIES.read_text(encoding="utf-8").splitlines()]
    questions = [item["question"] for record in records for item in record["questions"]]
    words = " ".join([*[record["story"] for record in records], *questions]).split()
    for seed in range(int(os.environ.get("STORYKG_FUZZ_ROUNDS", 200))):
        rng = random.Random(seed)
        record = rng.choice(records)
        reasoner = Reasoner(Story.from_text(damaged(record["story"], words, rng)))
        asked = [item["question"] for item in record["questions"]]
        for answer in reasoner.ask_many([*asked, *[damaged(question, words, rng) for question in asked]]):
            assert answer.rival is None, (seed, answer.question)
            assert answer.to_dict()["status"] in ("proved", "likely", "unknown", "conflict")
        reasoner.contradictions()


def test_a_name_with_a_word_twice_is_still_one_entity():
    story = Story.from_text("Steel Steel was harder than the tin. Nobody weighed the tin against the steel.")
    assert [name for name in story.sorts if "steel" in name.lower()] == ["Steel Steel"]


def test_a_relative_clause_is_read_once():
    story = Story.from_text(
        'the pen had been left in the pocket of ola"s coat, which was 25:61 lying on the floor.'
    )
    assert len(story.facts) < 20
