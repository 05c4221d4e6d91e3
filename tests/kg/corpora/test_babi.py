import pytest

from kg import StoryKGError
from kg.corpora import Correction, Line, Record, Source, read_parts, write_babi
from kg.corpora.babi import is_babi

CLEAN = (
    "1 Ola went to the den.\n2 Where is Ola?\tden\t1\n3 Ola went to the living room.\n"
    "4 Where is Ola?\tliving room\t3\n1 Kit took the pen.\n2 Kit took the jam.\n"
    "3 How many things is Kit carrying?\t2\t1 2\n"
)


def content(records):
    return [(record.id, record.fault, [line[:5] for line in record.lines]) for record in records]


def test_numbers_labels_and_evidence_are_kept(records):
    first, second = records(CLEAN)
    assert first.lines[2:] == [
        Line(3, "Ola went to the living room.", file_line=3),
        Line(4, "Where is Ola?", True, "living room", (3,), 4),
    ]
    assert (second.id, second.questions) == (
        "1",
        [Line(3, "How many things is Kit carrying?", True, "2", (1, 2), 7)],
    )


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\t", " "),
        CLEAN.replace("\t", "    "),
        CLEAN.replace("\t", "\t\t"),
        CLEAN.replace("?\t", "? \t"),
        CLEAN.replace("\n", " \n\n"),
        CLEAN.replace("\n", "\t\t\n"),
        CLEAN.rstrip(),
        "Two short tales\n===\n\n" + CLEAN + "# end\n",
        CLEAN.replace("\n1 ", "\nStory two\n1 "),
        CLEAN.replace("Ola went to the living", "Ola went to\nthe living"),
        "".join("  " + row for row in CLEAN.splitlines(True)),
        "".join(row.replace(" ", "\t", 1) for row in CLEAN.splitlines(True)),
        "".join(row.replace(" ", "\xa0", 1) for row in CLEAN.splitlines(True)),
        "".join(row.replace(" ", ". ", 1) for row in CLEAN.splitlines(True)),
        "".join("0" + row for row in CLEAN.splitlines(True)),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(records, saved):
    assert content(records(saved)) == content(records(CLEAN))


def test_labels_and_punctuation_may_be_missing(outline):
    assert outline("1 ola went home\n2 where is ola\n3 where is ola\thome\t1\n4 Who went home?\n") == [
        [("ola went home", None), ("where is ola", None), ("where is ola", "home"), ("Who went home?", None)]
    ]


def test_an_empty_label_is_not_filled_from_the_evidence(records):
    assert records("1 Ola ran.\n2 Who ran?\t\t1\n")[0].questions[0].label is None


def test_a_quoted_question_is_part_of_a_statement(records):
    assert not records('1 Ola went home.\n2 "Who is it?" Kit asked.\n')[0].questions


def test_a_sentence_that_starts_with_a_number_is_running_text(outline):
    assert outline("1 apple is in the box. Ola took it.") == [
        [("1 apple is in the box.", None), ("Ola took it.", None)]
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Kit ran.", "this line has no sentence number"),
        ("2 Kit ran.", "number 2 follows 2; a new story starts at 1"),
    ],
)
def test_a_malformed_story_does_not_spoil_the_next(records, row, cause):
    bad, good = records(f"1 Ola ran.\n2 Who ran?\tOla\t1\n{row}\n1 Kit ran.\n")
    assert good.fault is None
    with pytest.raises(StoryKGError, match=f"tale.txt, line 3: {cause}"):
        bad.read()


def test_the_writer_numbers_questions_and_follows_with_the_evidence(records):
    lines = [
        Line(1, "Ola ran."),
        Line(0, "Who ran?", True),
        Line(2, "Kit\nran."),
        Line(0, "Who ran?", True, "Kit", (2,)),
    ]
    assert write_babi(Record("0", lines)) == "1 Ola ran.\n2 Who ran?\n3 Kit ran.\n4 Who ran?\tKit\t3\n"
    assert "".join(map(write_babi, records(CLEAN))) == CLEAN


def test_a_correction_changes_one_line():
    [part] = read_parts(Source("tale.txt", CLEAN.encode()))
    assert part.corrected([Correction(0, 1, "yard", (1, 3))]) == CLEAN.replace(
        "\tliving room\t3", "\tyard\t1 3"
    )


def test_lines_that_start_with_amounts_are_not_numbered_lines():
    assert not is_babi("1 apple is in the box.\n2 pears are in the bag.\n")
    assert is_babi("1 ola went to the den.\n2 kit went to the yard.\n")


TALE = "1 Kit went to the yard.\n2 Where is Kit?\tyard\t1\n"


@pytest.mark.parametrize("first", ["1Kit went to the yard.", "Kit went to the yard."])
def test_a_damaged_first_line_spoils_only_its_own_story(records, first):
    damaged, *others = records(f"{first}\n2 Where is Kit?\tyard\t1\n" + 2 * TALE)
    assert (damaged.fault.cause, damaged.fault.line) == ("this line has no sentence number", 1)
    assert [(record.fault, len(record.lines)) for record in others] == [(None, 2)] * 2


def test_a_label_that_slipped_to_the_next_line_is_no_heading(records):
    damaged, whole = records(TALE.replace("?", "?\n") + TALE)
    assert (damaged.fault.line, whole.fault) == (3, None)
