import ast
import re
from pathlib import Path

import kg.language
from kg import Story
from kg.language.grammar.parsing import analyser
from kg.language.question_shortcuts import QuestionShortcuts
from kg.language.shapes import Shapes
from kg.language.shortcuts import Shortcuts

SHAPES = Shapes(analyser(None))
FRAMES = [
    *("Ola went to the X.", "Ola is in the X.", "Ola is at the X.", "Ola is on the X.", "Ola is on X."),
    *("Ola is in X.", "Ola took the X.", "Ola took a X.", "Ola had a X.", "Ola left the X.", "Ola is a X."),
    *("Ola went by X.", "Ola put the pen on the X.", "Ola took the pen from the X.", "The X is in the den."),
    *("Ola caught the X.", "The X is bigger than the pen.", "Ola took the X. Where is the X?"),
    *("Ola went to the X. Is Ola in the X?", "Ola went to the X. Who is in the X?"),
]


def shape(text):
    return SHAPES.split(text)[0]


def test_sentences_that_differ_by_names_and_like_nouns_have_one_shape():
    assert SHAPES.split("Ola went to the den.")[1] == ("Ola", "den")
    assert shape("Mary went to the garden.") == shape("John went to the office.")
    assert shape("Ola went to the den.") != shape("Ola went to the apple.")
    assert shape("Ola saw Una.") != shape("Ola saw Ola.")


def words_in_the_code():
    for path in Path(kg.language.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                yield from re.findall(r"(?<![^ |])[a-z]{3,}(?![^ |])", node.value)


def test_no_noun_that_the_reader_asks_for_by_name_fills_a_slot(monkeypatch):
    """If this fails, add the noun to `SPECIAL_NOUNS`."""
    plain = ["zorb", "acorn", "attic", "aardvark", "accountant", "aeroplane", "bench", "barrel"]
    nouns = [word for word in (*plain, *sorted(set(words_in_the_code()))) if SHAPES.split(word)[1]]
    assert len(nouns) > 100

    def readings():
        stories = {
            (noun, frame): Story.from_text(frame.replace("X", noun)) for noun in nouns for frame in FRAMES
        }
        return {key: (each.facts, each.sorts, each.unread, each.questions) for key, each in stories.items()}

    short = readings()
    monkeypatch.setattr(Shortcuts, "__getitem__", lambda *_: None, raising=False)
    monkeypatch.setattr(Shortcuts, "among", lambda *_: None)
    monkeypatch.setattr(QuestionShortcuts, "find", lambda *_: None)
    assert {noun: frame for (noun, frame), full in readings().items() if short[noun, frame] != full} == {}
