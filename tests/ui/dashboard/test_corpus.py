import pytest

from kg.corpora import Source, read_records, write_babi, write_jsonl
from kg.corpora.generator import Recipe, generate
from tpr.scoring import Options
from ui.dashboard.corpus import Corpus
from ui.dashboard.evaluation import Evaluation


@pytest.mark.parametrize("write", [write_babi, write_jsonl])
def test_any_story_or_miss_is_found_in_a_file_of_many_parts(write, monkeypatch):
    monkeypatch.setattr("kg.corpora.source.BLOCK_BYTES", 1500)
    records = list(generate(Recipe(1, interleave=False), 30))
    records[17].lines[-1] = records[17].lines[-1]._replace(label="moon")
    source = Source("stories", "".join(map(write, records)).encode())
    corpus = Corpus(source)
    assert [corpus.record(index) for index in range(corpus.size)] == list(read_records(source))

    evaluation = Evaluation([source], Options(), is_audit=False)
    shares = list(evaluation.run())
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1, abs=0.01)
    [miss] = evaluation.verdicts
    assert corpus.find(miss) == (17, len(records[17].questions) - 1)


def test_uploads_of_one_name_are_scored_apart():
    files = [
        Source("a.txt", b"1 Ola went to the den.\n2 Where is Ola?\t%s\t1\n" % label)
        for label in (b"den", b"x")
    ]
    evaluation = Evaluation(files, Options(), is_audit=False)
    list(evaluation.run())
    assert [(row["File"], row["Accuracy"]) for row in evaluation.table()] == [
        ("a.txt", "100.00%"),
        ("(2) a.txt", "0.00%"),
    ]
