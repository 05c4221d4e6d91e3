import pytest

from kg.corpora import Source, read_records


@pytest.fixture
def records():
    """The records of a file with this content and name."""

    def read(content, name="tale.txt", encoding="utf-8"):
        data = content.encode() if isinstance(content, str) else content
        return list(read_records(Source(name, data, encoding)))

    return read


@pytest.fixture
def outline(records):
    """The same, cut down to each line's text and label."""
    return lambda *file: [[(line.text, line.label) for line in record.lines] for record in records(*file)]


@pytest.fixture
def small_blocks(monkeypatch):
    """Make a short file take many parts."""
    monkeypatch.setattr("kg.corpora.source.BLOCK_BYTES", 150)
    monkeypatch.setattr("kg.corpora.clutrr.BLOCK_BYTES", 150)
