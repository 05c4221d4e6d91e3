import json
import random
import tracemalloc

import pytest

from kg import LimitExceeded, StoryKGError
from kg.corpora import Correction, Source, find_files, read_parts, read_records, read_stories, read_story

ENTRY = {"story": ["Zoë ran.", "Kit hid."], "question": "Who ran?", "label": "Zoë"}
CORPORA = {
    "tales.txt": lambda count: "1 Zoë ran.\n2 Kit hid.\n3 Who ran?\tZoë\t1\n" * count,
    "tales.jsonl": lambda count: (json.dumps(ENTRY) + "\n") * count,
    "tales.json": lambda count: json.dumps(dict.fromkeys(range(count), ENTRY), indent=1),
    "list.json": lambda count: json.dumps([ENTRY] * count),
    "tales.csv": lambda count: "story,query,target\n" + '"Zoë ran.\nKit hid.",Who ran?,Zoë\n' * count,
}
PROSE = "Zoë ran. Kit\nhid.\n\nWho ran?\tZoë\nOla sang. Who\nsang?\n"


def test_running_text_keeps_the_place_of_its_questions(records):
    [record] = records(PROSE)
    assert [(line.number, line.text, line.label, line.file_line) for line in record.lines] == [
        (1, "Zoë ran.", None, 1),
        (2, "Kit hid.", None, 1),
        (0, "Who ran?", "Zoë", 4),
        (3, "Ola sang.", None, 5),
        (0, "Who sang?", None, 5),
    ]


@pytest.mark.parametrize(
    "text", ["[red]x[/] ran.", "1. Ola ran.\n2. Who ran?", "Story\nOla ran.", "<b>Ola</b> ran."]
)
def test_text_that_starts_like_another_format_is_still_text(text):
    assert [part.format for part in read_parts(Source("-", text.encode()))] == ["text"]


@pytest.mark.parametrize("name", CORPORA)
def test_where_a_file_is_cut_makes_no_difference(records, request, name):
    text = CORPORA[name](40)
    whole = records(text, name)
    request.getfixturevalue("small_blocks")
    parts = list(read_parts(Source(name, text.encode())))
    assert len(parts) > 5
    assert [record.id for record in whole] == [str(index) for index in range(40)]
    assert records(text, name) == whole
    assert "".join(part.corrected([]) for part in parts) == text


@pytest.mark.parametrize("name", CORPORA)
def test_memory_does_not_grow_with_the_number_of_stories(tmp_path, monkeypatch, name):
    monkeypatch.setattr("kg.corpora.source.BLOCK_BYTES", 2000)
    monkeypatch.setattr("kg.corpora.clutrr.BLOCK_BYTES", 2000)
    peaks = []
    for count in (300, 300, 3000):
        (tmp_path / name).write_text(CORPORA[name](count), encoding="utf-8")
        tracemalloc.start()
        assert sum(1 for _ in read_records(tmp_path / name)) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 2 * peaks[1]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(records, encoding):
    data = "Ola ran.\nZoë hid.".encode(encoding)
    assert records(data, "tale.txt", encoding)[0].lines[1].text == "Zoë hid."
    with pytest.raises(StoryKGError, match="--encoding") as raised:
        records(data)
    assert raised.value.line == (2 if encoding == "cp1252" else 1)


@pytest.mark.parametrize("encoding", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_refused(records, encoding):
    with pytest.raises(StoryKGError, match="no text encoding"):
        records("Ola ran.", "tale.txt", encoding)


@pytest.mark.parametrize("name", [*CORPORA, "graph.ttl"])
def test_an_empty_file_is_refused(records, name):
    with pytest.raises(StoryKGError, match=f"{name}: the file is empty"):
        records(" \n", name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StoryKGError, match=r"lost\.txt: cannot be read: No such file"):
        read_story(tmp_path / "lost.txt")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tale.txt", "Ola ran. " * 500),
        ("tale.txt", "".join(f"{number} Ola ran.\n" for number in range(1, 500))),
        ("tale.jsonl", json.dumps({"story": "Ola ran. " * 500})),
        ("tale.json", json.dumps([{"story": "Ola ran. " * 500}])),
        ("tale.csv", 'story\n"' + "Ola ran.\n" * 500),
    ],
    ids=range(5),
)
def test_a_story_past_the_limit_is_refused(records, small_blocks, monkeypatch, name, text):
    monkeypatch.setattr("kg.corpora.source.MAX_STORY_CHARACTERS", 1000)
    with pytest.raises(LimitExceeded, match="at most 1,000 characters"):
        records(text, name)


def test_one_story_is_wanted_from_a_file_of_several():
    corpus = Source("tales.txt", CORPORA["tales.txt"](2).encode())
    assert [story.id for story in read_stories(corpus)] == ["0", "1"]
    with pytest.raises(StoryKGError, match="holds several stories"):
        read_story(corpus)


@pytest.mark.parametrize("name", ["graph.ttl", "-"])
def test_rdf_is_known_by_its_name_or_its_start(name):
    story = read_story(Source(name, b"@prefix : <http://example.org/> .\n:wheel :partOf :cart .\n"))
    assert [fact[:3] for fact in story.facts] == [(":wheel", ":partOf", ":cart")]


def test_a_folder_gives_its_story_files_in_natural_order(tmp_path):
    for name in ("qa10.txt", "qa2.txt", "more/a.CSV", "LICENSE", ".hidden/b.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_files(tmp_path) == [tmp_path / name for name in ("more/a.CSV", "qa2.txt", "qa10.txt")]


def mutate(data, chance):
    """Damage a file in a few places."""
    pieces = [
        *'\n\t ",;{}[]:?.#\\\r\0',
        "\n1 ",
        "1",
        "99999999999",
        "²",
        "\xa0",
        "\u2028",
        "null",
        '"story"',
        "\\ud800",
    ]
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(data) + 1)
        other = chance.randrange(len(data) + 1)
        insert = chance.choice(
            [b"", data[other : other + 20], chance.choice(pieces).encode(), chance.choice(pieces).encode()]
        )
        data = data[:start] + insert + data[start + chance.choice([0, 0, 1, 1, 5, 30]) :]
    return data


def check_damaged(name, data):
    """Reading gives records or a clear error; and a corrected label is then the one that is read."""
    try:
        parts = list(read_parts(Source(name, data)))
    except StoryKGError:
        return
    for part in parts:
        records = part.records()
        labelled = [
            Correction(story, question, "Ola", ())
            for story, record in enumerate(records)
            for question, line in enumerate(record.questions)
            if line.label is not None and record.fault is None
        ]
        part.text = part.corrected(labelled)
        again = part.records()
        assert [[line.text for line in record.lines] for record in again] == [
            [line.text for line in record.lines] for record in records
        ]
        assert all(again[story].questions[question].label == "Ola" for story, question, *_ in labelled)


@pytest.mark.parametrize("name", [*CORPORA, "prose.txt"])
def test_damaged_files_never_crash_a_reader(small_blocks, name):
    chance = random.Random(name)
    clean = (CORPORA[name](4) if name in CORPORA else PROSE).encode()
    for _ in range(400):
        check_damaged(name, mutate(clean, chance))
