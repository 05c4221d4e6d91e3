"""The sentences of a proof are enough for its answer, and hold little else."""

import pytest

from kg.corpora.generator import Recipe, generate


@pytest.fixture(scope="module", params=["mixture", "containers", "babi"])
def answered(request, solve):
    cases = solve(generate(Recipe(request.param, seed=4), 40))
    return [case for case in cases if case.answer.text != "unknown"]


def test_a_proofs_sentences_alone_give_the_same_answer(solve, answered):
    again = solve(case.retold(case.answer.support) for case in answered)
    assert [case.answer.text for case in again] == [case.answer.text for case in answered]


def test_the_simulators_evidence_alone_gives_its_label(solve, answered):
    again = solve(case.retold(case.line.support) for case in answered)
    assert [case for case in again if case.answer.text != case.line.label] == []


def test_a_proof_holds_little_else(solve, answered):
    proofs = [(case, set(case.answer.support)) for case in answered]
    shorter = solve(case.retold(support - {number}) for case, support in proofs for number in support)
    needless = sum(case.answer.text == case.line.label for case in shorter)
    assert needless <= 0.1 * len(shorter)
    assert len(shorter) <= 1.1 * sum(len(case.line.support) for case in answered)
