"""The search through hand-overs does no more work than the story calls for."""

import random

import pytest

from kg import Fact, Story
from kg.plans import Proof, Scene, contradictions, plan_for, run, state
from kg.plans.meetings import trace, trace_all
from kg.questions import Contents, WhereIs
from kg.readings import load_reading
from kg.search import GraphEngine
from kg.wording import count_word


class CountingEngine(GraphEngine):
    batches = requests = 0

    def solve(self, requests):
        self.batches += 1
        self.requests += len(requests)
        return super().solve(requests)


def answered(story, question):
    engine = CountingEngine()
    (finding,) = run([plan_for(Scene(story, load_reading("default")), question)], engine)
    return finding.text, engine


def hand_overs(count):
    gifts = [Fact(f"coin {n}", "in", f"P{n + 1}", "give", f"P{n}", f"P{n}") for n in range(count)]
    return Story.from_facts([Fact("P0", "in", "den", "go", "P0"), *gifts])


def test_people_on_one_chain_of_hand_overs_share_its_search():
    def requests(count):
        text, engine = answered(hand_overs(count), Contents("den", people=True, count=True))
        assert text == count_word(count + 1)
        return engine.requests

    assert requests(80) < 2.2 * requests(40)


def test_what_a_collector_holds_is_not_looked_into_at_each_move():
    def requests(count):
        facts = []
        for n in range(count):
            facts += [
                Fact("Ola", "in", "cart", "go", "Ola"),
                Fact(f"shell {n}", "in", "Ola", "take", "Ola"),
                Fact("Ola", "in", None, "go", "Ola"),
            ]
        sorts = {"Ola": "person", "cart": "thing", "den": "place"}
        text, engine = answered(Story.from_facts(facts, sorts=sorts), WhereIs("cart"))
        assert text == "unknown"
        return engine.requests

    assert requests(80) < 2.2 * requests(40)


def random_story(rng):
    people, things, places = list("ABC"), list("pqrstu"), ["den", "yard"]
    facts = []
    for _ in range(40):
        (who, other), (thing, box) = rng.sample(people, 2), rng.sample(things, 2)
        choices = {
            Fact(who, "in", rng.choice(places), "go", who): 1,
            Fact(who, "in", None, "go", who): 4,
            Fact(thing, "in", who, "take", who): 4,
            Fact(thing, "in", other, "give", who, who): 2,
            Fact(thing, "in", box, "put", who, who): 3,
            Fact(thing, "with", who, "drop", who, who): 2,
            Fact(thing, "in", who, options=(other,)): 1,
            Fact(who, "in", "den", options=("yard",)): 1,
            Fact(who, "in", "den", negated=True): 1,
        }
        facts += rng.choices(list(choices), list(choices.values()))
    sorts = {"person": people, "thing": things, "place": places}
    return Story.from_facts(facts, sorts={name: sort for sort, names in sorts.items() for name in names})


def test_searches_that_share_their_work_find_what_each_finds_alone(monkeypatch):
    rng = random.Random(5)
    inferred = 0
    for _ in range(40):
        scene = Scene(random_story(rng), load_reading("default"))
        sought = [(name, at) for name in scene.sorts for at in (10, 25, 40)]
        monkeypatch.setattr("kg.plans.meetings._FEW_LEADS", 10**9)
        alone = run([trace(scene, *each) for each in sought], GraphEngine())
        monkeypatch.setattr("kg.plans.meetings._FEW_LEADS", 0)
        (shared,) = run([trace_all(scene, sought)], GraphEngine())
        for one, other in zip(alone, shared, strict=True):
            assert one[:6] == other[:6]
            assert Proof.of(scene, one.clash or one.prove) == Proof.of(scene, other.clash or other.prove)
            inferred += bool(one.inferred)
    assert inferred > 100


def test_the_things_that_have_left_a_container_are_asked_after_in_one_batch():
    def batches(*gone):
        text = f"Ola took the {', the '.join(gone)} and the key. "
        text += " ".join(f"Ola dropped the {thing}." for thing in gone)
        answer, engine = answered(Story.from_text(text), Contents("Ola"))
        assert answer == "key"
        return engine.batches

    assert batches("pen", "cup", "hat", "map") == batches("pen")


@pytest.mark.parametrize("plan", [state, contradictions])
def test_plans_about_the_whole_story_share_their_searches(plan):
    def requests(count):
        engine = CountingEngine()
        run([plan(Scene(hand_overs(count), load_reading("default")))], engine)
        return engine.requests

    assert requests(80) < 2.2 * requests(40)
