"""bAbI with every name, room and thing replaced by a new word."""

import re
from itertools import islice

import pytest

from kg.corpora import read_records
from kg.corpora.generator import BABI_WORDS, rename
from tpr.scoring import matches

OLD_WORD = re.compile(rf"\b({'|'.join(BABI_WORDS).replace('/', '|')})s?\b", re.IGNORECASE)


def verdicts(cases):
    # Where hunger leads is known only for rooms that have their own names.
    kept = [case for case in cases if not case.line.text.startswith("Where will")]
    return [matches(case.answer.text, case.line.label) for case in kept]


@pytest.mark.parametrize("task", range(1, 21))
def test_the_same_questions_are_answered_right(solve, shared_data, task):
    [file] = (shared_data / "babi" / "test").glob(f"qa{task}_*")
    records = list(islice(read_records(file), 40))
    renamed = [rename(record, BABI_WORDS) for record in records]
    assert not any(OLD_WORD.search(f"{line.text} {line.label}") for new in renamed for line in new.lines)
    before = verdicts(solve(records, reading="babi"))
    assert verdicts(solve(renamed, reading="babi")) == before
    assert sum(before) >= len(before) - 2
