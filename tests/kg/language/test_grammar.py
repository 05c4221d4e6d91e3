"""The parser's analysis, which depends on no story."""

import pytest

from kg.language.grammar.parsing import analyser
from kg.language.grammar.time_words import merge

parse = analyser(None).statement


def outline(text):
    return [
        (
            clause.link,
            clause.subject and clause.subject.text,
            clause.verb,
            *[phrase.text for phrase in clause.objects],
        )
        for clause in parse(text).clauses
    ]


def test_contractions_speech_and_fixed_phrases():
    words = analyser(None).tokenise("“Stop!” Ola's cat can't get out of the boys' tent.")
    assert [word.key for word in words] == [
        '""',
        "ola",
        "'s",
        "cat",
        "can",
        "not",
        "get",
        "out of",
        "the",
        "boys",
        "'s",
        "tent",
    ]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("The hay bales are dry.", [("", "hay bales", "be")]),
        ("The cat chases the dog.", [("", "cat", "chase", "dog")]),
        ("Ola took the cup and the pen and left.", [("", "Ola", "take", ""), ("and", "Ola", "leave")]),
        ("Ola took the cup and Kit left.", [("", "Ola", "take", "cup"), ("and", "Kit", "leave")]),
        ("Feeling cold, Ola left.", [("participle", "Ola", "feel"), (",", "Ola", "leave")]),
        ("When Kit came, Ola gave him a hat.", [("when", "Kit", "come"), (",", "Ola", "give", "him", "hat")]),
    ],
)
def test_clauses(text, clauses):
    assert outline(text) == clauses


def test_the_noun_of_a_relative_clause_fills_its_gap():
    key = parse("Ola lost the key that Kit had found.").clauses[0].objects[0]
    (relative,) = key.clauses
    assert (relative.verb, relative.perfect, relative.objects) == ("find", True, (key,))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("at quarter to three", {"minute": 165, "bare_hour": True}),
        ("on Friday at 2:30 p.m.", {"weekday": 4, "minute": 870}),
        ("at eight in the evening", {"minute": 1200, "bare_hour": False}),
        ("last night", {"day": -1, "minute": 1260}),
        ("two days earlier", {"shift": -2880}),
        ("on the 3rd of June", {"month": 5, "date": 3}),
    ],
)
def test_time_words(words, expected):
    time = merge(parse(f"Ola left {words}").clauses[0].times)
    assert {field: getattr(time, field) for field in expected} == expected
