"""The simulator is the oracle of other tests, so here it is checked by means that share nothing with it."""

import re
from itertools import product
from random import Random

import pytest

from kg.corpora.generator import Recipe, generate
from kg.corpora.generator.kinds import BY_NAME
from kg.corpora.generator.knowledge import Site, sentences
from kg.corpora.generator.narrator import Narrator
from kg.corpora.generator.script import Script
from kg.corpora.generator.words import Words
from kg.corpora.generator.world import Body, Room, handle, move


def test_a_later_hand_over_tells_where_a_thing_was_dropped():
    den, yard = Room("den"), Room("yard")
    ola, kit = Body("Ola", "women", den), Body("Kit", "men", yard)
    pen, cup = Body("pen", "things", den), Body("cup", "things", den)
    den.people, den.things, yard.people = [ola], [pen, cup], [kit]
    handle(ola, pen, ola, 1)
    handle(ola, pen, None, 2)
    handle(ola, cup, ola, 3)
    move(kit, den, Site(("den",), why=4))
    assert pen.site.blank
    handle(ola, cup, kit, 5)
    assert pen.site.place == "den"
    assert sentences((pen.link, pen.site.why)) == {2, 4, 5}


def test_two_either_ors_of_one_place_narrow_each_other():
    first, second, third = Site(("den", "yard"), why=1), Site(("yard", "shed"), why=2), Site()
    third.meet(first, 3)
    assert third.options == ("den", "yard") and third.rules_out("shed")
    first.meet(second, 4)
    assert first.place == second.place == third.place == "yard"
    assert sentences(third.why) == {1, 2, 3, 4}


@pytest.mark.parametrize("seed", range(20))
def test_worlds_obey_physics_and_stories_never_mislead(seed):
    rng, action = Random(seed), BY_NAME["mixture"].action
    narrator = Narrator(rng, Words(rng, {}), Script(), action.cast, action.events)
    for _ in range(200):
        narrator.tell()
        for body in narrator.world.bodies:
            assert not body.site.rules_out(body.room.name)
            homes = [room.people + room.things for room in narrator.world.rooms]
            homes += [other.load for other in narrator.world.bodies]
            assert sum(home.count(body) for home in homes) == 1
            assert all(holder.room is body.room for holder in body.holders())


def claim(text):
    """A predicate as (trait, truth)."""
    trait = re.sub(r"^(is|are|does|do) (not )?(an? )?", "", text)
    return re.sub(r"s the ", " the ", trait), " not " not in text


def clause(text):
    """A rule as claims of which at least one is true; None for a fact."""
    if match := re.fullmatch(r"If \w+ (.*) then \w+ (.*)\.", text):
        conditions = [claim(part) for part in re.split(r" and (?:it|they) ", match[1])]
    elif match := re.fullmatch(r"Every (\w+) (.*)\.", text) or re.fullmatch(
        r"(?:All )?(.*) (?:things|people) (.*)\.", text
    ):
        conditions = [(word, True) for word in match[1].lower().split(", ")]
    else:
        return None
    return [(trait, not truth) for trait, truth in conditions] + [claim(match[2])]


def test_labels_on_rules_are_those_of_a_truth_table():
    for record in generate(Recipe("rules", length=9, questions=6, unanswerable=0.4), 40):
        told = [line.text for line in record.lines if not line.is_question]
        for line in record.questions:
            person, asked = re.fullmatch(r"Is it true that (\w+) (.*)\?", line.text).groups()
            clauses = [rule for rule in map(clause, told) if rule]
            clauses += [[claim(text[len(person) + 1 : -1])] for text in told if text.startswith(f"{person} ")]
            trait, truth = claim(asked)
            traits = sorted({trait, *(name for choices in clauses for name, _ in choices)})
            worlds = (
                dict(zip(traits, row, strict=True)) for row in product((True, False), repeat=len(traits))
            )
            outcomes = {
                world[trait] == truth
                for world in worlds
                if all(any(world[name] == value for name, value in choices) for choices in clauses)
            }
            assert outcomes == {"yes": {True}, "no": {False}, "unknown": {True, False}}[line.label], line


def test_kinship_has_in_laws_and_greats():
    labels = {record.questions[0].label for record in generate(Recipe("kinship", hops=5), 300)}
    assert {
        "mother-in-law",
        "brother-in-law",
        "great-aunt",
        "great-great-grandson",
        "cousin",
        "wife",
    } <= labels


def test_a_motive_leads_to_one_place_throughout_a_long_mixture():
    [record] = generate(Recipe("mixture", length=2000, questions=2000), 1)
    whys = [re.fullmatch(r"Why did .* go to the (.*)\?", line.text) for line in record.questions]
    goals = [(line.label, why[1]) for line, why in zip(record.questions, whys, strict=True) if why]
    assert len(goals) > 20 and len(set(goals)) == len(dict(goals))
