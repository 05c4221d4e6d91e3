"""The ways of working that only long stories set off give the same answers as the plain ways."""

import random

from kg import Fact, Story, Time
from kg.corpora.generator import Recipe, make_record
from kg.questions import Contents, Directions, WhereIs
from kg.search.fact_graph import FactGraph
from tpr import Reasoner
from tpr.inference.space import World


def test_a_trajectory_is_the_same_asked_alone_as_in_a_batch():
    record = make_record(Recipe("containers", 2, 6000, 150, entities=100), 0)
    story = Story.from_text(" ".join(line.text for line in record.lines if not line.is_question))
    questions = [line.text for line in record.questions if "before" in line.text]
    assert len(questions) > 15
    reasoner = Reasoner(story)
    for question, together in zip(questions, Reasoner(story).ask_many(questions), strict=True):
        alone = reasoner.ask(question)
        assert alone.checked
        assert (alone.to_dict(), alone.proof) == (together.to_dict(), together.proof)


def test_a_story_that_keeps_stepping_back_is_rewound_to_what_a_fresh_start_gives():
    rng = random.Random(4)
    people, places = [f"P{n}" for n in range(6)], [f"room {n}" for n in range(5)]
    story = Story.from_facts([], sorts=dict.fromkeys(people, "person") | dict.fromkeys(places, "place"))
    live = Reasoner(story, basis="sparse")
    for told in range(250):
        time = rng.choice([Time(told), Time(told), Time(told - 9), Time(before=told - rng.randint(1, 9))])
        who, where, other = rng.choice(people), *rng.sample(places, 2)
        story.tell(
            rng.choice(
                [
                    Fact(who, "in", where, "go", who, time=time),
                    Fact(who, "in", where, options=(other,), time=time),
                    Fact(who, "in", where, negated=True, time=time),
                    Fact("key", "in", who, "take", who, time=time),
                    Fact(where, "north of", other, time=time),
                ]
            )
        )
        questions = [WhereIs("key"), WhereIs(who), Contents(who), Directions((where, other))]
        fresh = Reasoner(Story.from_facts(story.facts, sorts=story.sorts))
        assert [(each.to_dict(), each.proof) for each in live.ask_many(questions)] == [
            (each.to_dict(), each.proof) for each in fresh.ask_many(questions)
        ]


def test_a_step_back_in_time_compiles_only_the_facts_after_it(monkeypatch):
    story = Story.from_facts(Fact(f"P{n % 50}", "in", f"room {n % 7}", "go") for n in range(5000))
    reasoner = Reasoner(story)
    assert reasoner.ask(WhereIs("P49")).text == "room 1"
    monkeypatch.setattr(World, "__init__", None)
    monkeypatch.setattr(FactGraph, "__init__", None)
    story.tell(Fact("P49", "in", "room 5", "go", time=Time(before=4999)))
    story.tell(Fact("P3", "in", "room 6", "go", time=Time(before=4999)))
    answers = reasoner.ask_many([WhereIs("P49"), WhereIs("P3")])
    assert [(answer.text, answer.checked) for answer in answers] == [("room 1", True), ("room 6", True)]
