"""Questions that a story invites."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import Final

from kg.facts import BELONGS_TO, GENDER, IN, IS, IS_A, WITH, Fact
from kg.relations import COMPASS, DIRECTIONS, KIN_SUFFIX, is_comparison
from kg.story import Story
from kg.wording import the

_FACTS_LOOKED_AT: Final = 200


def suggest_questions(story: Story, most: int = 24) -> list[str]:
    """Questions about the latest facts, of as many forms as possible. The story need not settle them all.

    For a user's own RDF graph they are triple patterns.

    >>> suggest_questions(Story.from_text("Ola took the pen. Ola went to the den."), 3)
    ['Where is the pen?', 'Who has the pen?', 'What is Ola carrying?']
    """
    facts = [fact for fact in story.facts[-_FACTS_LOOKED_AT:] if not fact.negated and fact.object]
    facts = [fact for fact in facts if fact.relation != GENDER]
    if story.naming is not None:
        return _patterns(story, facts)[:most]
    # Things come first, since it takes more steps to find a thing than a person.
    facts.reverse()
    facts.sort(key=lambda fact: story.sorts.get(fact.subject) != "thing")
    by_form: dict[str, dict[str, None]] = {}
    for form, *names in chain(*(_about(fact, facts, story) for fact in facts), _of_rules(story, facts)):
        by_form.setdefault(form, {})[form.format(*(the(name, story.sorts) for name in names))] = None
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_form.values())))
    return list(islice((text for text in in_turn if story.pose(text).question is not None), most))


def _about(fact: Fact, facts: list[Fact], story: Story) -> Iterator[tuple[str, ...]]:
    """Forms of question, each with the names that fill it."""
    subject, relation, other = fact.subject, fact.relation, str(fact.object)
    if relation in (IN, WITH):
        yield "Where is {}?", subject
        if story.sorts.get(other) == "place":
            yield "Where was {} before {}?", subject, other
        if story.sorts.get(other) != "person":
            yield "Who is in {}?" if story.sorts.get(subject) == "person" else "What is in {}?", other
        elif relation == IN:
            yield "Who has {}?", subject
            yield "What is {} carrying?", other
        if fact.action == "give":
            yield "Who gave {} to {}?", subject, other
    elif relation == BELONGS_TO:
        yield "Who owns {}?", subject
    elif relation in COMPASS:
        yield "How do you go from {} to {}?", subject, _far_end(fact, facts)
        yield "What is {} {}?", relation, other
    elif relation in DIRECTIONS:
        yield "What is the relation of {} to {}?", subject, _far_end(fact, facts)
    elif is_comparison(relation):
        yield "Is {} {} {}?", subject, relation, _far_end(fact, facts)
    elif relation.endswith(KIN_SUFFIX):
        yield "How is {} related to {}?", subject, _far_end(fact, facts)
    elif relation == IS:
        yield "Who is {}?", other


def _far_end(start: Fact, facts: list[Fact]) -> str:
    """A name up to three links away, so that the question takes some reasoning."""
    walk = [start.subject, str(start.object)]
    links = [{fact.subject, str(fact.object)} for fact in facts if fact.relation not in (IN, WITH)]
    for _ in range(2):
        onward = (name for link in links if walk[-1] in link for name in link if name not in walk)
        walk += [*islice(onward, 1)]
    return walk[-1]


def _of_rules(story: Story, facts: list[Fact]) -> Iterator[tuple[str, ...]]:
    members = dict.fromkeys(fact.subject for fact in facts if fact.relation in (IS, IS_A))
    for rule in reversed(story.rules[-_FACTS_LOOKED_AT:]):
        _, relation, value, _ = rule.head
        for member in islice(members, 3) if isinstance(value, str) else ():
            if relation == IS:
                yield "Is {} {}?", member, str(value)
            elif relation == IS_A:
                yield "Is {} an {}?" if str(value)[0] in "aeiou" else "Is {} a {}?", member, str(value)
            else:
                yield "What is {} {}?", member, relation


def _patterns(story: Story, facts: list[Fact]) -> list[str]:
    """Those whose relation a rule concludes come first; the axioms themselves are left out."""
    concluded = {rule.head.relation for rule in story.rules}
    plain = [fact for fact in facts if not fact.relation.startswith(("owl:", "rdf:", "rdfs:"))]
    plain.sort(key=lambda fact: fact.relation not in concluded)
    pairs = (
        (f"{fact.subject} {fact.relation} ?what", f"?what {fact.relation} {fact.object}") for fact in plain
    )
    return list(dict.fromkeys(chain.from_iterable(pairs)))
