"""The vectors do the reasoning, and only their angles matter."""

import pytest

from kg.corpora.generator import Recipe, generate


@pytest.fixture(scope="module")
def records():
    return list(generate(Recipe("mixture", seed=5, unanswerable=0.1), 20))


def outcomes(cases):
    return [(case.answer.text, case.answer.status, case.answer.support) for case in cases]


def share_wrong(cases):
    return sum(case.answer.text != case.line.label for case in cases) / len(cases)


@pytest.mark.parametrize("change", [{"seed": 1}, {"seed": 2}, {"basis": "sparse"}])
def test_answers_do_not_depend_on_the_codebook(solve, records, change):
    usual = {"engine": "tpr", "basis": "dense"}
    assert outcomes(solve(records, **usual | change)) == outcomes(solve(records, **usual))


def test_three_dimensions_make_many_errors(solve, records):
    assert share_wrong(solve(records, engine="tpr", dim=3)) > 0.3


def test_a_thousand_dimensions_make_next_to_none(solve, records):
    assert share_wrong(solve(records[:8], engine="tpr", dim=1024)) < 0.01
