import pytest

from kg import Story, StoryKGError
from kg.language import load_lexicon, singular
from tpr import Reasoner


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("mice", "mouse"),
        ("boxes", "box"),
        ("Wolves", "Wolf"),
        ("cookies", "cookie"),
        ("hay bales", "hay bale"),
        ("zorpies", "zorpy"),
        ("sheep", "sheep"),
        ("glass", "glass"),
        ("James", "James"),
    ],
)
def test_singular(plural, one):
    assert singular(plural) == one


def test_a_users_words_turn_a_guess_into_a_reading(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(
        "# Ours\nverb go: galumph,\n    sashay\nVerb take: yoink\nnoun thing: zorb\nscale: zorpy / blib\n"
    )
    text = "Ola galumphed into the den. She yoinked the zorb. Ola is zorpier than Kit."
    assert Reasoner(Story.from_text(text)).ask("Where is Ola?").status == "likely"
    reasoner = Reasoner(Story.from_text(text, lexicon=path))
    answers = reasoner.ask_many(["Where is the zorb?", "Is Kit blibber than Ola?"])
    assert [(answer.text, answer.status) for answer in answers] == [("den", "proved"), ("yes", "proved")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("galumph", "expected a class and a colon"),
        ("verb wander: galumph", "there is no class 'verb wander'; the classes are verb go"),
        ("pronoun: xe", "there is no class 'pronoun'"),
        ("irregular: yeet yote", "its past and its participle"),
        ("scale: zorpy", "adjectives and their opposites"),
        ("plural: zorben", "what it is read as"),
        ("kin: oma=ancestor", "not a plain kin word"),
        ("verb go: galumph sashay mosey", "put commas between entries"),
        ("adverb: .", "is not a word"),
        ("noun thing: zorb; blib", "has ';'"),
        ('noun thing: "zorb"', "only commas between"),
        ("noun thing: [zorb, blib]", "only commas between"),
        ("noun thing: zorb noun place: snug", "one class a line"),
        ("noun thing: zorb, blib.", "full stop"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "words.txt"
    path.write_text(f"\n{line}\n")
    with pytest.raises(StoryKGError, match=cause) as raised:
        load_lexicon(path)
    assert (raised.value.source, raised.value.line) == (str(path), 2)


def test_invisible_characters_are_no_part_of_a_word(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("noun thing: zorb\u200b\n\ufeffnoun place: snug\n", encoding="utf-8")
    assert [load_lexicon(path).nouns[word] for word in ("zorb", "snug")] == ["thing", "place"]


def test_a_missing_or_binary_file(tmp_path):
    with pytest.raises(StoryKGError, match="cannot read the lexicon"):
        load_lexicon(tmp_path / "none.txt")
    (tmp_path / "bytes.txt").write_bytes(b"\xff\xfe\x00")
    with pytest.raises(StoryKGError, match="not UTF-8"):
        load_lexicon(tmp_path / "bytes.txt")
