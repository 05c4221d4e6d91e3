import random

import pytest

from kg import Atom, Fact, LimitExceeded, Rule, Story, StoryKGError, program
from kg.corpora.generator import Recipe, generate
from kg.rules import implies, inverse, symmetric, transitive
from kg.search import GraphEngine
from tpr import Reasoner, Settings, answer_batch
from tpr.inference import space


def chain_of(length):
    return [Fact(f"n{index}", "part of", f"n{index + 1}") for index in range(length)]


def test_a_disagreement_shows_both_answers(monkeypatch):
    solve = GraphEngine.solve
    monkeypatch.setattr(
        GraphEngine, "solve", lambda self, asked: solve(self, [each._replace(at=1) for each in asked])
    )
    answer = Reasoner(Story.from_text("Ola went to the den. Ola went to the yard.")).ask("Where is Ola?")
    assert (answer.text, answer.checked, answer.rival.text) == ("yard", False, "den")


@pytest.mark.parametrize("engine", ["tpr", "graph"])
def test_one_engine_alone_is_not_checked(engine):
    answer = Reasoner(Story.from_text("Ola went to the den."), engine=engine).ask("Where is Ola?")
    assert (answer.text, answer.checked, answer.rival) == ("den", False, None)


def test_an_unreadable_question_leaves_the_others_answered():
    first, second = Reasoner(Story.from_text("Ola went to the den.")).ask_many(
        ["Of the of?", "Where is Ola?"]
    )
    assert (first.text, first.status, bool(first.message), second.text) == ("unknown", "unknown", True, "den")


def test_an_unread_sentence_makes_likely_only_what_it_could_change():
    story = Story.from_text("Ola of of the. Ola went to the den. Kit went to the yard. Kit of of the.")
    ola, kit = Reasoner(story).ask_many(["Where is Ola?", "Where is Kit?"])
    assert [(ola.status, ola.unread), (kit.status, kit.unread)] == [("proved", ()), ("likely", (4,))]


def test_an_answer_is_not_changed_by_what_is_told_later():
    story = Story.from_text("All geese are birds. Ola is a goose. Ola went to the den.")
    reasoner = Reasoner(story)
    answers = reasoner.ask_many(["Where is Ola?", "Is Ola a bird?"])
    story.tell("Kit took the pen. Ola went to the yard.")
    assert reasoner.ask("Where is Ola?").text == "yard"
    assert [answer.proof[-1].words for answer in answers] == ["Ola went to the den", "Ola is a bird"]


def test_telling_more_compiles_only_what_is_new(monkeypatch):
    story = Story.from_text("Ola took the pen. Ola went to the den. " * 3000)
    reasoner = Reasoner(story)
    reasoner.ask("Where is the pen?")
    stored, store = [], space.Space.store
    monkeypatch.setattr(
        space.Space, "store", lambda self, worlds: (stored.append(len(self.facts)), store(self, worlds))
    )
    before = len(story.facts)
    story.tell("Ola went to the yard.")
    assert (reasoner.ask("Where is the pen?").text, stored) == ("yard", [before])


def test_a_long_story_of_few_entities():
    rounds = "Ola took the pen. Ola gave the pen to Kit. Kit dropped the pen. " * 800
    story = Story.from_text(f"Ola gave the jam to Lea. {rounds} Kit took the cup.")
    questions = [
        "What is Kit carrying?",
        "What is Ola carrying?",
        "Who gave the jam to Lea?",
        "Who had the jam before Lea?",
    ]
    answers = Reasoner(story).ask_many(questions)
    assert [(answer.text, answer.checked) for answer in answers] == [
        (t, True) for t in ("cup", "nothing", "Ola", "Ola")
    ]


@pytest.mark.parametrize("option", [{"reading": "odd"}, {"engine": "odd"}, {"basis": "odd"}, {"dim": 0}])
def test_a_bad_option_is_named(option):
    with pytest.raises(StoryKGError, match=r"odd|dimension"):
        Reasoner(Story(), **option)


def test_an_empty_story_tells_nothing():
    reasoner = Reasoner(Story())
    assert {
        a.text for a in reasoner.ask_many(["Where is Ola?", "Is Ola a goose?", "What is north of the den?"])
    } == {"unknown"}
    assert reasoner.query(None, None, None) == reasoner.inferred() == reasoner.contradictions() == []


def test_a_long_chain_has_a_whole_proof():
    (result,) = Reasoner(Story.from_facts([*chain_of(2000), transitive("part of")])).query(
        "n0", "part of", "n2000"
    )
    assert (result.checked, len(result.support), result.proof[-1].conclusion) == (
        True,
        2001,
        Atom("n0", "part of", "n2000"),
    )


def test_bulk_closures_give_the_same_results_and_sound_proofs():
    rng = random.Random(0)
    names = [*"abcdefgh", None]
    for _ in range(40):
        facts = [Fact(rng.choice(names[:-1]), rng.choice("pqr"), rng.choice(names[:-1])) for _ in range(9)]
        rules = [transitive("p"), *rng.sample([*inverse("p", "q"), implies("r", "q"), symmetric("r")], 3)]
        story = Story.from_facts(facts + rules)
        patterns = [(rng.choice(names), "p", rng.choice(names)) for _ in range(12)]
        bulk, plain = (Reasoner(story, basis=basis).query_many(patterns) for basis in ("sparse", "dense"))
        assert bulk.checked and plain.checked
        assert (repr(bulk[:]), bulk.counts.tolist()) == (repr(plain[:]), plain.counts.tolist())
        for result in [result for results in bulk for result in results]:
            assert result.proof[-1].conclusion == Atom(result.subject, "p", result.object)
            known = set()
            for step in result.proof:
                assert known.issuperset(step.premises)
                known.add(step.conclusion)


@pytest.mark.parametrize("engine", ["tpr", "graph"])
def test_rules_that_yield_too_much_are_refused(engine, monkeypatch):
    monkeypatch.setattr(program, "MAX_DERIVED", 1000)
    everything = Rule((Atom(0, "part of", 1), Atom(2, "part of", 3)), Atom(0, "near", 3))
    with pytest.raises(LimitExceeded, match="more than 1,000 facts"):
        Reasoner(Story.from_facts([*chain_of(200), everything]), engine=engine).query(None, "near", None)


def test_a_question_that_is_no_text_is_refused():
    with pytest.raises(TypeError, match="not int"):
        Reasoner(Story.from_text("Mary is in the den.")).ask(5)


def test_a_rule_with_a_loose_variable_is_refused():
    with pytest.raises(StoryKGError, match="each variable"):
        Reasoner(Story.from_facts([Rule((Atom(0, "p", 1),), Atom(0, "q", 2))])).query(None, "q", None)


@pytest.mark.parametrize("dim", [1, 3, 8])
def test_crosstalk_gives_wrong_answers_but_no_crash(dim):
    stories = [record.read() for record in generate(Recipe("mixture", seed=dim), 6)]
    answers = answer_batch(
        [(story, asked) for story in stories for asked in story.questions], Settings(dim=dim)
    )
    assert all(answer.to_dict() and all(map(str, answer.proof)) for answer in answers)
    assert any(answer.rival for answer in answers)


def test_facts_alone_show_who_is_a_person():
    story = Story.from_facts([Fact("key", "in", "box"), Fact("box", "in", "Mary"), Fact("Mary", "in", "den")])
    assert story.sorts == {"key": "thing", "box": "thing", "Mary": "person", "den": "place"}
    assert [a.text for a in Reasoner(story).ask_many(["Who has the key?", "Where is the key?"])] == [
        "Mary",
        "den",
    ]
    assert Story.from_facts([Fact("key", "in", "Mary")], sorts={"Mary": "person"}).sorts["Mary"] == "person"
    with pytest.raises(TypeError, match="not tuple"):
        Story.from_facts([("key", "in", "den")])


def test_a_query_takes_a_name_in_any_case_and_with_its_article():
    reasoner = Reasoner(Story.from_text("Ola took the pen."))
    assert [result.object for result in reasoner.query("the pen", "in", "ola")] == ["Ola"]
