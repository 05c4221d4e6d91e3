import gc

import pytest

from kg import Story, StoryKGError
from kg.corpora import Source
from tpr.audit import audit
from tpr.scoring import Options, score

TALE = (
    b"1 Ola took the pen.\n2 She went to the den.\n3 Where is the pen?\tden\t1 2\n4 Where is Ola?\tyard\t2\n"
)


@pytest.fixture(autouse=True)
def many_parts(monkeypatch):
    monkeypatch.setattr("kg.corpora.source.BLOCK_BYTES", 1000)


def test_progress_is_told_of_each_part_and_adds_up_to_the_file():
    batches = []
    tally = score([Source("tales.txt", TALE * 50)], progress=batches.append)["tales.txt"]
    assert (tally.correct, tally.questions, tally.readings) == (50, 100, {"babi"})
    assert len(batches) > 3
    assert sum(batch.tally.characters for batch in batches) == len(TALE * 50)


def test_no_story_outlives_its_part():
    def stories():
        return sum(type(thing) is Story for thing in gc.get_objects())

    gc.collect()
    before, alive = stories(), []
    score([Source("tales.txt", TALE * 30)], progress=lambda _: alive.append(stories()))
    assert max(alive) <= before


def test_bad_options_are_refused_and_not_blamed_on_the_stories():
    with pytest.raises(StoryKGError, match="there is no reading 'odd'"):
        score([Source("tales.txt", TALE)], Options(reading="odd"))


def test_an_audit_gives_the_proof_and_stops_at_a_malformed_story():
    [verdict] = audit([Source("tales.txt", TALE)])
    assert (verdict.line, verdict.outcome, verdict.answer["answer"]) == (4, "wrong", "den")
    assert (2, "She went to the den.") in verdict.sentences
    assert verdict.proof
    with pytest.raises(StoryKGError, match="line 5: this line has no sentence number"):
        audit([Source("tales.txt", TALE + b"Kit ran.\n")])
