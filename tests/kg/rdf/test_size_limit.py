import pytest

from kg import Story
from kg.errors import LimitExceeded


@pytest.mark.parametrize("load", [Story.from_rdf, Story.from_file])
def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch, load):
    path = tmp_path / "graph.nt"
    path.write_text("<urn:x:a> <urn:x:p> <urn:x:b> .\n")
    assert len(load(path).facts) == 1
    monkeypatch.setattr("kg.corpora.source.MAX_RDF_BYTES", 10)
    with pytest.raises(LimitExceeded, match="at most 10 bytes"):
        load(path)
