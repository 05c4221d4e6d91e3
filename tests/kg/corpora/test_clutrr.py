import pytest

from kg import StoryKGError
from kg.corpora import Correction, Source, read_parts
from kg.corpora.clutrr import mend

CLEAN = (
    ",id,story,query,target,genders\n"
    "0,x1,\"[Ivo] met his aunt, [Una].\",\"('Ivo', 'Una')\",aunt,Ivo:male\n"
    '1,x2,[Lea] is [O\'Neil]\'s wife.,"(""O\'Neil"", \'Lea\')",wife,Lea:female\n'
)
EXPECTED = [
    [("Ivo met his aunt, Una.", None), ("How is Una related to Ivo?", "aunt")],
    [("Lea is O'Neil's wife.", None), ("How is Lea related to O'Neil?", "wife")],
]


@pytest.mark.parametrize("name", ["kin.csv", "-"])
@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        f"```csv\n{CLEAN}```\n",
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("; ", ", "),
        CLEAN.replace(",", "\t").replace("\t ", ", "),
        "Kinship test,,,,,\n\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.replace("story,query,target", '"Story", Query ,TARGET'),
        CLEAN.replace("\n1,", "\n,id,story,query,target,genders\n1,"),
        CLEAN.replace("met his", "met\nhis"),
        CLEAN.replace("\n", ",,\n"),
    ],
)
def test_a_table_as_spreadsheets_save_it_reads_as_the_clean_one(outline, saved, name):
    assert outline(saved, name) == EXPECTED


def test_labels_may_be_missing_and_a_query_may_be_a_question(outline):
    assert outline("story,question\nOla ran.,Who ran?\n") == [[("Ola ran.", None), ("Who ran?", None)]]


@pytest.mark.parametrize(
    ("tokenised", "plain"),
    [
        ("[Ivo] ca n't swim , and [Lea] was n't there .", "Ivo can't swim, and Lea wasn't there."),
        ("[Ivo] 's son met [Lea] 'uncle.", "Ivo's son met Lea's uncle."),
        ("[Ivo] met [Lea] [Una] waved.", "Ivo met Lea. Una waved."),
        ("They called [Ivo] 'chief' all day.", "They called Ivo 'chief' all day."),
    ],
)
def test_brackets_and_tokenising_are_undone(tokenised, plain):
    assert mend(tokenised) == plain


def test_a_row_with_a_stray_comma_is_reported_and_the_rest_go_on(records):
    bad, good = records(
        CLEAN.replace('"[Ivo] met his aunt, [Una]."', "[Ivo] met his aunt, [Una]."), "kin.csv"
    )
    assert str(bad.fault).startswith("kin.csv, line 2: this row has 7 cells and the header has 6")
    assert good.fault is None


def test_a_table_without_our_columns_is_refused(records):
    with pytest.raises(StoryKGError, match="expected a header with the columns story, question"):
        records("name,age\nIvo,7\n", "people.csv")


def test_a_correction_keeps_other_cells_and_is_never_a_formula():
    [part] = read_parts(Source("kin.csv", CLEAN.encode()))
    changes = [Correction(0, 0, "great-aunt", ()), Correction(1, 0, "=1+1", ())]
    assert part.corrected(changes) == CLEAN.replace(",aunt,", ",great-aunt,").replace(",wife,", ",'=1+1,")


@pytest.mark.parametrize(
    ("story", "mended"),
    [
        ("[Ola] took him fishing [Kit] went home.", "Ola took him fishing. Kit went home."),
        (
            "[Ola] has twins, Ivo and Lea [Kit]'s son went home.",
            "Ola has twins, Ivo and Lea. Kit's son went home.",
        ),
        ("[Ola] went to her son [Kit] Birthday party", "Ola went to her son Kit's birthday party"),
        ("[Ola] saw [Una] [Kit]'s aunt on the trip.", "Ola saw Una, Kit's aunt on the trip."),
        ("[Ola] said that her son [Kit] went home.", "Ola said that her son Kit went home."),
        ("[Ola] went to visit [Kit]'s mother.", "Ola went to visit Kit's mother."),
        ("At the mall [Kit] found a hat.", "At the mall Kit found a hat."),
    ],
)
def test_punctuation_that_is_missing_beside_a_name_is_put_back(story, mended):
    assert mend(story) == mended


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('Ola ran.,"Who r', "never closed"),
        ('Ola ran.,Who ran?,"Ola\nKit hid.,Who hid?,Kit\n', "never closed"),
        ('Ola ran.,"Who ran?"Ola\n', "check its quotes"),
    ],
)
def test_cells_that_a_quote_runs_together_are_reported(records, row, cause):
    whole, damaged = records('story,query,target\n"Una sang." ,"Who sang?" \n' + row, "tales.csv")
    assert whole.fault is None
    assert cause in damaged.fault.cause
    assert damaged.fault.line == 3
