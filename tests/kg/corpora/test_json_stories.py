import json

import pytest

from kg import StoryKGError
from kg.corpora import Correction, Line, Record, Source, read_parts, write_jsonl

STORIES = [
    {"id": "a", "story": "Ola ran. Kit hid.", "questions": [{"question": "Who ran?", "answer": "Ola"}]},
    {"story": "Zoë hid.", "questions": [{"question": "Who hid?"}], "topic": "hiding"},
]
LINES = "".join(json.dumps(story) + "\n" for story in STORIES)
EXPECTED = [
    [("Ola ran.", None), ("Kit hid.", None), ("Who ran?", "Ola")],
    [("Zoë hid.", None), ("Who hid?", None)],
]
STEPGAME = {
    str(key): {
        "story": ["P and Q are there. P is above Q.", "R is left of Q."],
        "question": "Where is P?",
        "label": "above",
    }
    for key in (5, 6)
}


@pytest.mark.parametrize("name", ["tales.jsonl", "tales.json", "-"])
@pytest.mark.parametrize(
    "saved",
    [
        LINES,
        "\ufeff\n" + LINES.replace("\n", "\r\n\r\n"),
        LINES.replace("\n", ",\n"),
        "# two tales\n" + LINES,
        f"```jsonl\n// two tales\n{LINES}```\n",
        f"```json\n{json.dumps(STORIES, indent=1)}\n```",
        json.dumps(STORIES),
        json.dumps(STORIES, indent=2, ensure_ascii=False),
        "\n".join(json.dumps(story, indent=2) for story in STORIES),
    ],
)
def test_lines_lists_and_indented_objects_all_give_the_same(outline, saved, name):
    assert outline(saved, name) == EXPECTED


def test_a_story_is_known_by_its_id_or_else_its_index(records):
    assert [record.id for record in records(LINES)] == ["a", "1"]


@pytest.mark.parametrize("indent", [None, 1])
def test_stepgame_numbers_the_items_of_its_list(records, indent):
    first, second = records(json.dumps(STEPGAME, indent=indent), "qa1_test.json")
    assert (first.id, second.id) == ("5", "6")
    assert [line[:4] for line in second.lines] == [
        (1, "P and Q are there. P is above Q.", False, None),
        (2, "R is left of Q.", False, None),
        (0, "Where is P?", True, "above"),
    ]


@pytest.mark.parametrize(
    ("value", "label"),
    [(2, "2"), (2.0, "2"), (0, "0"), (False, "no"), (["a", "b"], "a,b"), (None, None), ("", None)],
)
def test_a_label_need_not_be_a_string(records, value, label):
    [record] = records(
        json.dumps({"story": "Ola ran.", "questions": [{"question": "Who?", "answer": value}]})
    )
    assert record.questions[0].label == label


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"story": "Ola ran', "not valid JSON"),
        ('{"story": ' + "[" * 100_000, "not valid JSON"),
        ("7", 'expected an object with a "story"'),
        ('{"text": "Ola ran."}', 'expected a "story"'),
        ('{"story": " "}', "the story is empty"),
        ('{"story": "Ola ran.", "questions": [{"q": "Who?"}]}', 'expected a "question"'),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_line_spoils_only_its_own_story(records, row, cause, place):
    rows = LINES.splitlines()
    rows.insert(place, row)
    found = records("\n".join(rows), "tales.jsonl")
    assert [record.fault is not None for record in found] == [index == place for index in range(3)]
    assert cause in str(found[place].fault)
    assert found[place].fault.line == place + 1


def test_a_document_that_is_cut_short_says_so(records):
    text = json.dumps(STEPGAME, indent=1)
    good, bad = records(text[:-30], "qa1.json")
    assert good.fault is None
    assert "the rest of the file is not read" in str(bad.fault)
    with pytest.raises(StoryKGError, match="stops before its closing bracket"):
        records(text[:-1], "qa1.json")


def test_questions_midway_are_written_with_the_story_so_far(outline):
    lines = [
        Line(1, "Ola ran."),
        Line(2, "Who ran?", True, "Ola"),
        Line(3, "Kit ran."),
        Line(4, "Who ran?", True, "Kit", (3,)),
    ]
    text = write_jsonl(Record("7", lines))
    assert outline(text) == [
        [("Ola ran.", None), ("Who ran?", "Ola")],
        [("Ola ran.", None), ("Kit ran.", None), ("Who ran?", "Kit")],
    ]
    assert json.loads(text.splitlines()[1])["questions"][0]["support"] == [2]


def test_a_correction_keeps_other_keys_and_stories():
    story = {
        "story": "Ola ran. Who ran?",
        "questions": ["Who hid?", {"question": "Who?", "answer": "Kit"}],
        "n": 1,
    }
    [part] = read_parts(Source("tales.jsonl", (text := f"{LINES}{json.dumps(story)}\n").encode()))
    assert part.corrected([Correction(2, 2, "Ola", (1,))]) == text.replace('"Kit"', '"Ola"')


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ('"story": "Kit hid."', '"story" is given twice in one object'),
        ('"question": "Who ran?", "question": "Who hid?"', '"question" is given twice in one object'),
        (
            '"questions": [{"question": "Who ran?", "answer": "Ola", "answer": "Kit"}]',
            '"answer" is given twice in one object',
        ),
        ('"story": "Ola ran.", "note": 1, "note": 2', None),
    ],
)
def test_a_key_with_two_values_is_reported_if_it_is_read(records, members, cause):
    first, second = records(f'{{"story": "Ola ran.", {members}}}\n{{"story": "Una sang."}}\n', "tales.jsonl")
    assert (first.fault and first.fault.cause, second.fault) == (cause, None)
