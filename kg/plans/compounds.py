"""Questions that are made of other questions: and, or, not, and arithmetic on counts."""

from collections.abc import Callable

from kg.plans.proof import Proof, all_of
from kg.plans.running import UNKNOWN, Finding, Plan, gather
from kg.plans.scene import Scene
from kg.questions import AllOf, OneOf, Opposite, Partly, Question, Reckoning
from kg.rules import Atom
from kg.wording import count_word

Planner = Callable[[Scene, Question], Plan[Finding]]

_COUNTS = {count_word(number): number for number in range(101)}


def _from(findings: list[Finding], text: str) -> Finding:
    """An answer that rests on all these, and is as sure as the least sure of them."""
    likely = any(finding.status == "likely" for finding in findings)
    explain = all_of([finding.explain for finding in findings])
    exhaustive = any(finding.exhaustive for finding in findings)
    return Finding(text, "likely" if likely else "proved", explain, exhaustive=exhaustive)


def _open(findings: list[Finding]) -> Finding:
    """The conflict or the "maybe" among these, if there is one."""
    return next((one for one in findings if one.status == "conflict" or one.text == "maybe"), UNKNOWN)


def every(plan_for: Planner, scene: Scene, question: AllOf) -> Plan[Finding]:
    """No if any part is no; yes if all are yes."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    for finding in findings:
        if finding.text == "no":
            return finding
    return _from(findings, "yes") if all(finding.text == "yes" for finding in findings) else _open(findings)


def one_of(plan_for: Planner, scene: Scene, question: OneOf) -> Plan[Finding]:
    """The choices that hold; "neither" if each is ruled out."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    held = {choice: one for choice, one in zip(question.choices, findings, strict=True) if one.text == "yes"}
    if held:
        return _from(list(held.values()), ",".join(held))
    return (
        _from(findings, "neither") if all(finding.text == "no" for finding in findings) else _open(findings)
    )


def opposite(plan_for: Planner, scene: Scene, question: Opposite) -> Plan[Finding]:
    """Swap yes and no."""
    finding = yield from plan_for(scene, question.question)
    return finding._replace(text={"yes": "no", "no": "yes"}.get(finding.text, finding.text))


def partly(plan_for: Planner, scene: Scene, question: Partly) -> Plan[Finding]:
    """What rules out the lesser question rules out the whole; what bears it out may not bear out the rest."""
    finding = yield from plan_for(scene, question.question)
    if finding.text in ("yes", "maybe"):
        return UNKNOWN
    if finding.text == "no" or finding.status != "proved":
        return finding

    def assume(proof: Proof) -> None:
        guess = f"'{question.ignored}' makes no difference"
        words = f"the answer is {finding.text}"
        proof.infer("in part", (), Atom("answer", "is", finding.text), guess=guess, words=words)

    return finding._replace(status="likely", explain=all_of([finding.explain, assume]))


def reckoning(plan_for: Planner, scene: Scene, question: Reckoning) -> Plan[Finding]:
    """Count each part, then add, subtract or compare."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    if not all(finding.text in _COUNTS or finding.text.isdecimal() for finding in findings):
        return _open(findings)
    counts = [_COUNTS[one.text] if one.text in _COUNTS else int(one.text) for one in findings]
    if question.operation in ("most", "fewest"):
        best = max(counts) if question.operation == "most" else min(counts)
        return _from(findings, question.choices[counts.index(best)] if counts.count(best) == 1 else "neither")
    if question.operation in ("equals", "at least"):
        holds = counts[0] == question.number or (
            question.operation == "at least" and counts[0] > question.number
        )
        return _from(findings, "yes" if holds else "no")
    total = sum(counts) if question.operation == "sum" else counts[0] - counts[1]
    return _from(findings, count_word(total)) if total >= 0 else UNKNOWN
