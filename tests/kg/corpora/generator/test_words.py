import re
from random import Random

import pytest

from kg import StoryKGError
from kg.corpora import Line, Record
from kg.corpora.generator import Recipe, make_record, read_vocabulary, rename
from kg.corpora.generator.words import Words, usual_vocabulary


def test_invented_words_never_repeat_and_some_names_have_two():
    words = Words(Random(0), {})
    names = [words.take("places") for _ in range(10_000)]
    parts = [part for name in names for part in name.split()]
    assert len(parts) == len(set(parts)) > len(names)


def test_the_usual_words_are_a_valid_file_of_a_user():
    from kg.corpora import generator

    assert read_vocabulary(f"{generator.__path__[0]}/usual.toml") == usual_vocabulary()


def test_a_users_words_come_first_and_leave_the_usual_lists(tmp_path):
    path = tmp_path / "words.toml"
    text = (
        'women = ["zoë", "Ada O\'Neil"]\r\nmen = ["Ng"]\r\nplaces = ["hold", "map room", "box", "deck"]\r\n'
    )
    path.write_bytes(text.encode("utf-8-sig"))
    vocabulary = read_vocabulary(path)
    assert "box" not in vocabulary["containers"] and "bag" in vocabulary["containers"]
    record = make_record(Recipe(1, length=99, questions=0, entities=7, vocabulary=vocabulary), 0)
    named = {name for line in record.lines for name in re.split(r" \w+ to the ", line.text[:-1])}
    assert named == {"Zoë", "Ada O'Neil", "Ng", "deck", "hold", "map room", "box"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no words"),
        ("den, yard", "line 1"),
        ('rooms = ["den"]', "'rooms' is none of women, men, places"),
        ('places = "den"', "must be a list"),
        ('places = ["den", 3]', "3 must be letters"),
        ('places = ["den\\tyard"]', "must be letters"),
        ('places = ["den"]\nthings = ["Den"]', "'Den' is listed twice"),
        pytest.param("places = " + "[" * 5000, "recursion", id="nested"),
        (None, "No such file"),
    ],
)
def test_a_bad_vocabulary_is_refused(tmp_path, text, cause):
    path = tmp_path / "words.toml"
    if text is not None:
        path.write_text(text)
    with pytest.raises(StoryKGError, match=rf"words\.toml: .*{cause}"):
        read_vocabulary(path)


def test_renaming_keeps_case_number_and_the_longest_phrase():
    lines = [
        Line(1, "Mice fear Ola, not Olaf."),
        Line(2, "The box of pens is in the box."),
        Line(0, "Who fears ola?", True, "mouse", (1,)),
    ]
    first, second, question = rename(Record("0", lines), ["Ola", "mouse/mice", "box", "box of pens"]).lines
    mouse, ola = re.fullmatch(r"([A-Z]\w+)s fear ([A-Z]\w+), not Olaf\.", first.text).groups()
    assert question == Line(0, f"Who fears {ola.lower()}?", True, mouse.lower(), (1,))
    pens, box = re.fullmatch(r"The (\w+) is in the (\w+)\.", second.text).groups()
    assert len({mouse.lower(), ola.lower(), pens, box} - {"mouse", "ola", "box"}) == 4
