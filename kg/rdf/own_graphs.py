"""A user's own triples as facts and rules."""

from collections.abc import Iterator
from itertools import count, repeat
from operator import attrgetter

from kg.facts import Fact
from kg.rdf.axioms import STANDARD, apply_axioms
from kg.rdf.naming import Naming
from kg.story import Story
from kg.tuples import from_columns


def add_own_triples(story: Story, naming: Naming, names: Iterator[str]) -> None:
    """Add a fact for every three names, each with the next sentence number, and the rules of their axioms."""
    first = max(story.sentences, default=0) + 1
    defaults = map(repeat, Fact("", "")[3:-1])
    # With no Python call for each fact, a million take a fraction of a second.
    facts = list(from_columns(Fact, names, names, names, *defaults, count(first)))
    story.facts += facts
    story.sentences.update(zip(map(attrgetter("sentence"), facts), repeat("")))
    told = len(story.rules)
    apply_axioms(story, facts)
    naming.numbers = range(first, first + len(facts))
    naming.rules = frozenset(story.rules[told:])
    # Rules may conclude `rdf:type` and the like, though no triple has them.
    unnamed = {rule.head.relation for rule in naming.rules if rule.head.relation not in naming.nodes}
    naming.add(
        [iri for name in sorted(unnamed) if name.startswith(STANDARD) and (iri := naming.expand(name))]
    )
    story.naming = naming


def list_unsupported(story: Story) -> list[str]:
    """One line for each kind of thing in `story.unread`, with how often it occurs and its first case."""
    numbers: dict[str, list[int]] = {}
    for unread in story.unread:
        numbers.setdefault(unread.reason, []).append(unread.sentence)
    return [
        f"{reason}: {story.sentences.get(first, '')[:200]}".removesuffix(": ")
        + (f" (and {len(more):,} more)" if more else "")
        for reason, (first, *more) in numbers.items()
    ]
