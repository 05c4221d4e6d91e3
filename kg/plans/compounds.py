"""Questions that are made of other questions: and, or, not, guesses, and arithmetic on counts."""

from collections.abc import Callable
from copy import copy

from kg.answers import support
from kg.compounds import (
    AllOf,
    Assuming,
    Bridged,
    Cases,
    Opposite,
    Otherwise,
    Partly,
    Reckoning,
    Somebody,
    Surely,
    Which,
)
from kg.plans.events import RECENT
from kg.plans.proof import Proof, all_of
from kg.plans.running import UNKNOWN, Finding, Plan, gather
from kg.plans.scene import Scene
from kg.questions import Question
from kg.rules import Atom
from kg.wording import count_word, listed

Planner = Callable[[Scene, Question], Plan[Finding]]

_COUNTS = {count_word(number): number for number in range(101)}
_STEM = 4


def resting_on(findings: list[Finding], text: str) -> Finding:
    """An answer that rests on all these, and is as sure as the least sure of them."""
    likely = any(finding.status == "likely" for finding in findings)
    explain = all_of([finding.explain for finding in findings])
    exhaustive = any(finding.exhaustive for finding in findings)
    return Finding(text, "likely" if likely else "proved", explain, exhaustive=exhaustive)


def left_open(findings: list[Finding]) -> Finding:
    """The conflict or the "maybe" among these, if there is one."""
    return next((one for one in findings if one.status == "conflict" or one.text == "maybe"), UNKNOWN)


def guessed(finding: Finding, guess: str) -> Finding:
    """The finding as only likely, with a last step that names the assumption."""
    if finding.status in ("unknown", "conflict"):
        return finding

    def assume(proof: Proof) -> None:
        words = f"the answer is {finding.text}"
        proof.infer("reading", (), Atom("answer", "is", finding.text), guess=guess, words=words)

    return finding._replace(status="likely", explain=all_of([finding.explain, assume]))


def every(plan_for: Planner, scene: Scene, question: AllOf) -> Plan[Finding]:
    """No if any part is no; yes if all are yes."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    for finding in findings:
        if finding.text == "no":
            return finding
    return resting_on(findings, "yes") if all(one.text == "yes" for one in findings) else left_open(findings)


def which(plan_for: Planner, scene: Scene, question: Which) -> Plan[Finding]:
    """The choices that hold; failing that, those that are left."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    found = dict(zip(question.choices, findings, strict=True))
    if held := {choice: one for choice, one in found.items() if one.text == "yes"}:
        return resting_on(list(held.values()), listed(held))._replace(exhaustive=len(found) > 2)
    denied = [one for one in findings if one.text == "no"]
    if len(denied) == len(findings):
        return resting_on(findings, question.empty)
    left = [choice for choice, one in found.items() if one.text == "unknown" and one.status == "unknown"]
    if question.by_elimination and denied and len(denied) + len(left) == len(findings):
        return guessed(resting_on(denied, listed(left)), "it is those who are not ruled out")
    return left_open(findings)


def opposite(plan_for: Planner, scene: Scene, question: Opposite) -> Plan[Finding]:
    """Swap yes and no."""
    finding = yield from plan_for(scene, question.question)
    return finding._replace(text={"yes": "no", "no": "yes"}.get(finding.text, finding.text))


def surely(plan_for: Planner, scene: Scene, question: Surely) -> Plan[Finding]:
    """What is one of several alternatives is not certain."""
    finding = yield from plan_for(scene, question.question)
    return resting_on([finding], "no") if finding.text == "maybe" else finding


def assuming(plan_for: Planner, scene: Scene, question: Assuming) -> Plan[Finding]:
    """Answer, and name the guess."""
    return guessed((yield from plan_for(scene, question.question)), question.guess)


def somebody(plan_for: Planner, scene: Scene, question: Somebody) -> Plan[Finding]:
    """Answer, and doubt a name that is no person's."""
    finding = yield from plan_for(scene, question.question)
    things = [name for name in finding.text.split(",") if scene.sorts.get(name, "person") != "person"]
    return guessed(finding, f"'who' can ask for the {things[0]}") if things else finding


def bridged(plan_for: Planner, scene: Scene, question: Bridged) -> Plan[Finding]:
    """Answer, if need be in a copy of the scene that has further rules. A clash among those is no answer."""
    finding = yield from plan_for(scene, question.question)
    if finding.text != "unknown" or finding.status == "conflict":
        return finding
    told = copy(scene.story)
    told.facts = scene.facts[max(scene.end - RECENT, 0) : scene.end]
    told.rules = scene.story.rules[: scene.rule_count]
    if not (bridges := question.bridges(question.question, told)):
        return finding
    wider = copy(scene)
    wider.story, wider.shared, wider.programs = copy(scene.story), {}, {}
    wider.story.rules = [*told.rules, *bridges]
    wider.rule_count = len(wider.story.rules)
    second = yield from plan_for(wider, question.question)
    return finding if second.status == "conflict" else second


def otherwise(plan_for: Planner, scene: Scene, question: Otherwise) -> Plan[Finding]:
    """Try each reading in turn."""
    findings = []
    for part in question.parts:
        findings.append((yield from plan_for(scene, part)))
        if findings[-1].text != "unknown" or findings[-1].status == "conflict":
            return findings[-1]
    return findings[0]


def cases(plan_for: Planner, scene: Scene, question: Cases) -> Plan[Finding]:
    """Find who is meant, then ask about them."""
    meant = yield from plan_for(scene, question.question)
    if meant.text not in question.names:
        return left_open([meant])
    finding = yield from plan_for(scene, question.parts[question.names.index(meant.text)])
    return finding if finding.text in ("unknown", "maybe") else resting_on([meant, finding], finding.text)


def partly(plan_for: Planner, scene: Scene, question: Partly) -> Plan[Finding]:
    """What bears out the lesser question may not bear out the rest."""
    finding = yield from plan_for(scene, question.question)
    if finding.text in ("yes", "maybe"):
        sentences = support(Proof.of(scene, finding.explain))
        told = " ".join(scene.story.sentences.get(number, "") for number in sentences).lower()
        if not all(word[:_STEM] in told for word in question.ignored.lower().split() if len(word) > 2):
            return UNKNOWN
    return guessed(finding, f"'{question.ignored}' makes no difference")


def reckoning(plan_for: Planner, scene: Scene, question: Reckoning) -> Plan[Finding]:
    """Count each part, then add, subtract or compare."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    if not all(finding.text in _COUNTS or finding.text.isdecimal() for finding in findings):
        return left_open(findings)
    counts = [_COUNTS[one.text] if one.text in _COUNTS else int(one.text) for one in findings]
    operation = question.operation
    if operation in ("most", "fewest"):
        best = max(counts) if operation == "most" else min(counts)
        winner = question.choices[counts.index(best)] if counts.count(best) == 1 else "neither"
        return resting_on(findings, winner)
    total = sum(counts) + question.number if operation == "sum" else counts[0] - sum(counts[1:])
    if operation in ("equals", "at least"):
        holds = total == question.number or (operation == "at least" and total > question.number)
        return resting_on(findings, "yes" if holds else "no")
    return resting_on(findings, count_word(total)) if total >= 0 else UNKNOWN
