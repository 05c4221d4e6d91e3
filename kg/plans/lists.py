"""Questions about the list that answers another question: its length, its order, a part of it."""

from kg.compounds import Adjacent, Among, Exists, Merged, Nth, NumberOf, Precedes, Tally
from kg.plans.compounds import Planner, guessed, left_open, resting_on
from kg.plans.running import UNKNOWN, Finding, Plan, gather
from kg.plans.scene import Scene
from kg.wording import count_word, is_plural, listed

_EMPTY = ("nobody", "nothing", "neither", "none")


def items(finding: Finding) -> list[str] | None:
    """The names in an answer; None if it is no answer."""
    if finding.status in ("unknown", "conflict"):
        return None
    return [] if finding.text in _EMPTY else finding.text.split(",")


def exists(plan_for: Planner, scene: Scene, question: Exists) -> Plan[Finding]:
    """Whether the list has anything in it."""
    finding = yield from plan_for(scene, question.question)
    names = items(finding)
    return left_open([finding]) if names is None else resting_on([finding], "yes" if names else "no")


def number_of(plan_for: Planner, scene: Scene, question: NumberOf) -> Plan[Finding]:
    """Count the list. Unless it is known to be whole, the story may not name them all."""
    finding = yield from plan_for(scene, question.question)
    if (names := items(finding)) is None:
        return left_open([finding])
    if not finding.exhaustive and any(is_plural(name) or " of " in name for name in names):
        return UNKNOWN
    count = resting_on([finding], count_word(len(names)))._replace(exhaustive=True)
    return count if finding.exhaustive else guessed(count, "the story names them all")


def merged(plan_for: Planner, scene: Scene, question: Merged) -> Plan[Finding]:
    """Join the lists, each name once."""
    findings = yield from gather([plan_for(scene, part) for part in question.parts])
    known = [finding for finding in findings if items(finding) is not None]
    if not known:
        return left_open(findings)
    names = dict.fromkeys(name for finding in known for name in items(finding) or ())
    whole = resting_on(known, listed(names, known[0].text))
    return whole if len(known) == len(findings) else guessed(whole, "the same holds for the others")


def among(plan_for: Planner, scene: Scene, question: Among) -> Plan[Finding]:
    """Filter the list."""
    finding = yield from plan_for(scene, question.question)
    if not (names := items(finding)):
        return finding if finding.exhaustive or names is None else UNKNOWN
    # A person's own things are listed without the owner's name.
    wanted = {*question.names, *(name.partition("'s ")[2] for name in question.names)}
    kept = [name for name in names if (name in wanted) != question.excluded]
    if not kept and question.excluded and finding.exhaustive:
        return resting_on([finding], "nobody" if scene.is_person(names[0]) else "nothing")
    return resting_on([finding], listed(kept)) if kept else UNKNOWN


def nth(plan_for: Planner, scene: Scene, question: Nth) -> Plan[Finding]:
    """Pick one from the list."""
    finding = yield from plan_for(scene, question.question)
    names = items(finding) or []
    if not -len(names) <= question.index < len(names):
        return left_open([finding])
    return resting_on([finding], names[question.index])


def adjacent(plan_for: Planner, scene: Scene, question: Adjacent) -> Plan[Finding]:
    """Pick the neighbour of one in the list."""
    finding = yield from plan_for(scene, question.question)
    names = (items(finding) or [])[:: -1 if question.side == "before" else 1]
    if question.other not in names[:-1]:
        return left_open([finding])
    return resting_on([finding], names[names.index(question.other) + 1])


def precedes(plan_for: Planner, scene: Scene, question: Precedes) -> Plan[Finding]:
    """Whether the first comes anywhere before the second."""
    finding = yield from plan_for(scene, question.question)
    names = items(finding) or []
    if question.first not in names or question.second not in names:
        return left_open([finding])
    return resting_on([finding], "yes" if question.second in names[names.index(question.first) :] else "no")


def tally(plan_for: Planner, scene: Scene, question: Tally) -> Plan[Finding]:
    """Add up the numbers that the items start with."""
    finding = yield from plan_for(scene, question.question)
    told = [name.lstrip("$£€¥").split() for name in items(finding) or ()]
    counts = [int(words[0]) for words in told if words[0].isdecimal() and question.noun in ("", words[-1])]
    return resting_on([finding], count_word(sum(counts))) if counts else left_open([finding])
