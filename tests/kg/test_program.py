from kg.program import Program
from kg.rules import implies


def test_a_rule_that_is_told_again_runs_once_as_first_told():
    rules = [implies("own", "like")._replace(sentence=number) for number in (1, 2, 3)]
    assert [clause.rule.sentence for clause in Program(rules).clauses("like", True, False)] == [1]
