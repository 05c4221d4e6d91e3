import pickle
import subprocess
import sys
from collections import Counter

import pytest

from kg import LimitExceeded, StoryKGError
from kg.corpora.generator import KINDS, Recipe, generate, make_record


def statements(record):
    return [line for line in record.lines if not line.is_question]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("vocabulary", ["usual", "invented"])
def test_a_story_has_the_chosen_size_and_its_evidence_comes_before_its_question(kind, vocabulary):
    recipe = Recipe(kind, length=37, questions=7, vocabulary=vocabulary, unanswerable=0.3)
    for record in generate(recipe, 20):
        assert [line.number for line in statements(record)] == list(range(1, 38))
        assert len(record.questions) == 7
        told = 0
        for line in record.lines:
            told = line.number or told
            assert bool(line.support) == (line.is_question and line.label != "unknown")
            assert all(1 <= number <= told for number in line.support)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("unanswerable", [0, 1])
def test_a_short_story_is_made_or_refused_in_words(kind, unanswerable):
    refusals = []
    for length in range(1, 8):
        try:
            record = make_record(Recipe(kind, length=length, unanswerable=unanswerable), 0)
        except StoryKGError as error:
            assert "length" in str(error)
            refusals.append(length)
        else:
            assert len(statements(record)) == length
    assert refusals == list(range(1, len(refusals) + 1)) and len(refusals) < 6


@pytest.mark.parametrize(("share", "least", "most"), [(0, 0, 0), (0.25, 0.2, 0.3), (1, 1, 1)])
@pytest.mark.parametrize("kind", ["babi", "mixture", "kinship"])
def test_the_share_of_unanswerable_questions(kind, share, least, most):
    records = generate(Recipe(kind, questions=10, unanswerable=share), 100)
    labels = Counter(line.label for record in records for line in record.questions)
    assert least <= labels["unknown"] / labels.total() <= most


def test_a_story_depends_only_on_its_recipe_and_index():
    recipe = Recipe(seed=5, unanswerable=0.2)
    whole = list(generate(recipe, 6))
    assert list(generate(pickle.loads(pickle.dumps(recipe)), range(4, 6))) == whole[4:]
    assert whole[0].lines != whole[1].lines
    assert whole[0].lines != make_record(Recipe(seed=6, unanswerable=0.2), 0).lines


def test_stories_stream():
    assert next(generate(Recipe(1), 10**15)).id == "0"


def test_kinds_go_by_number_and_by_name():
    assert (
        make_record(Recipe(19), 3) == make_record(Recipe("19"), 3) == make_record(Recipe("path-finding"), 3)
    )
    assert make_record(Recipe("babi"), 38) == make_record(Recipe(19), 38)


def test_questions_may_be_kept_for_the_end():
    assert make_record(Recipe(1), 0).lines[2].is_question
    record = make_record(Recipe(1, interleave=False), 0)
    assert [line.is_question for line in record.lines] == [False] * 10 + [True] * 5


@pytest.mark.parametrize(
    "kind", ["space", "kinship", "path-finding", "size-reasoning", "positional-reasoning"]
)
@pytest.mark.parametrize("hops", [1, 2, 7, 1500])
def test_a_question_spans_the_chosen_hops(kind, hops):
    for record in generate(Recipe(kind, hops=hops), 3):
        assert {len(line.support) for line in record.questions} == {hops}


def test_a_question_on_rules_needs_as_many_rules_as_hops():
    for record in generate(Recipe("rules", hops=9), 20):
        assert all(len(line.support) >= 10 for line in record.questions)


def test_long_walks_in_space_end_in_every_direction():
    labels = Counter(record.questions[0].label for record in generate(Recipe("space", hops=40), 180))
    assert len(labels) == 9 and min(labels.values()) >= 10


def test_a_big_world_has_the_chosen_number_of_entities():
    record = make_record(Recipe(1, length=20_000, entities=1000, vocabulary="invented"), 0)
    people = {line.text.split()[0] for line in statements(record)}
    places = {line.text.split(" the ")[1] for line in statements(record)}
    assert len(people) + len(places) == 1000


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"kind": 21}, "no kind is called '21'"),
        ({"length": 0}, "length must be at least 1"),
        ({"unanswerable": 20}, "from 0 to 1"),
        ({"unanswerable": float("nan")}, "from 0 to 1"),
        ({"vocabulary": "words.toml"}, "usual or invented"),
        ({"kind": "counting", "hops": 3}, "hops can be chosen only for"),
        ({"kind": "space", "entities": 30}, "the length sets the number of entities"),
        ({"kind": "space", "hops": 30, "length": 10}, "a length of at least 30"),
    ],
)
def test_a_bad_recipe_is_refused(choices, cause):
    with pytest.raises(StoryKGError, match=cause):
        Recipe(**choices)


@pytest.mark.parametrize("choices", [{"length": 10**9}, {"hops": 10**5, "questions": 10**5}])
def test_a_story_too_big_to_hold_is_refused(choices):
    with pytest.raises(LimitExceeded):
        Recipe(**choices)


def test_the_labels_owe_nothing_to_the_reader_or_the_engines():
    program = (
        "import sys; from kg.corpora.generator import *; make_record(Recipe(), 0);"
        "print([m for m in sys.modules if m.startswith(('kg.language', 'kg.plans', 'kg.search', 'tpr'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
