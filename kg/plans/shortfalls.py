"""Actions on what is not there: giving more than one has, and handling what was eaten."""

import re
from collections.abc import Iterator

from kg.facts import HANDS_ON, IN, Fact
from kg.plans.proof import Explain, citing
from kg.plans.scene import Scene
from kg.primitives import places
from kg.wording import count_word, retell, the

# What is smashed or burnt can still be picked up, and "the milk" that was drunk may be its bottle.
_LEAVING_NOTHING = frozenset(
    ["eat", "eat up", "devour", "gobble", "gobble up", "swallow", "wolf down", "polish off", "drink up"]
) | {"destroy", "burn up", "incinerate", "use up"}
_MOST_BETWEEN = 50
_VAGUE = re.compile(r"\b(some|several|few|many|at least|more than|about|over)\b", re.IGNORECASE)


def overdrafts(scene: Scene) -> Iterator[tuple[str, Explain]]:
    """Each time that more goes from a holder than a stated number, and what came since, allow."""
    stocks: dict[str | None, dict[str, tuple[int, list[int]]]] = {}
    for moment, fact in enumerate(scene.facts[: scene.end]):
        if fact.negated:
            continue
        if fact.amount is None or fact.relation != IN or _is_vague(scene, fact):
            _forget(stocks, fact)
            continue
        if fact.action == "be":
            stocks.setdefault(fact.object, {})[fact.subject] = fact.amount, [moment]
            continue
        for holder, change in ((fact.source, -fact.amount), (fact.object, fact.amount)):
            if holder is None or fact.source == fact.object or fact.subject not in stocks.get(holder, ()):
                continue
            had, moments = stocks[holder].pop(fact.subject)
            moments.append(moment)
            if had + change >= 0:
                stocks[holder][fact.subject] = had + change, moments
            else:
                left = f"only {count_word(had)}" if had else "none"
                message = f"{retell(fact, scene.sorts)}, but {the(holder, scene.sorts)} had {left}"
                yield message, citing(*moments)


def _is_vague(scene: Scene, fact: Fact) -> bool:
    return _VAGUE.search(scene.story.sentences.get(fact.sentence, "")) is not None


def _forget(stocks: dict[str | None, dict[str, tuple[int, list[int]]]], fact: Fact) -> None:
    """A number is no longer known after "bought some apples", or "grew apples"."""
    if fact.relation == IN:
        holder, noun = fact.object, fact.subject
    elif fact.relation != "have":
        holder, noun = fact.subject, fact.object or ""
    else:
        return
    stem = noun.rpartition(" ")[2].removesuffix("s")
    for name in [name for name in stocks.get(holder, ()) if stem and stem in name]:
        del stocks[holder][name]


def revivals(scene: Scene) -> Iterator[tuple[str, Explain]]:
    """Each time that the very thing which was eaten or destroyed is handled afterwards."""
    gone: dict[str, int] = {}
    for moment, fact in enumerate(scene.facts[: scene.end]):
        if not places(fact):
            continue
        end = gone.pop(fact.subject, None)
        if fact.object is None and fact.verb in _LEAVING_NOTHING and _is_that_one(scene, fact):
            gone[fact.subject] = moment
        elif end is not None and fact.action in (*HANDS_ON, "sell") and _is_that_one(scene, fact):
            last = scene.facts[end]
            between = range(last.sentence + 1, min(fact.sentence, last.sentence + _MOST_BETWEEN))
            # A sentence between the two may bring in another one.
            is_same = not any(_noun(fact) in scene.story.sentences.get(one, "").lower() for one in between)
            if is_same and 0 < fact.sentence - last.sentence <= _MOST_BETWEEN:
                message = f"{retell(fact, scene.sorts)}, but nothing was left of it"
                yield message, citing(end, moment)


def _noun(fact: Fact) -> str:
    return fact.subject.lower().rpartition(" ")[2]


def _is_that_one(scene: Scene, fact: Fact) -> bool:
    """Whether the sentence speaks of all of one particular thing, and not of "cake" or "some of the cake"."""
    text, noun = scene.story.sentences.get(fact.sentence, "").lower(), _noun(fact)
    named = rf"(?<!of )(?<!half )\bthe (\w+ )?{re.escape(noun)}\b"
    return re.search(named if noun in text else r"(?<!of )\bit\b", text) is not None
