"""A story as triples."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from pyoxigraph import BlankNode, Literal, NamedNode

from kg.errors import StoryKGError
from kg.facts import BELONGS_TO, IN, WITH, Fact
from kg.rdf.vocabulary import (
    PROV,
    RDF,
    RDFS,
    SKG,
    SORTS,
    STORY_PREFIXES,
    TIME,
    VAR,
    VERSION,
    XSD,
    Namespace,
    Node,
    Statement,
    checksum,
    encode,
    relation_node,
    story_node,
)
from kg.rules import Atom, Rule, Term
from kg.story import Story

_Properties = Iterable[tuple[NamedNode, Node | str | float | None]]


def describe(
    story: Story, state: Iterable[Atom] | None = None, inferred: Iterable[Atom] = ()
) -> Iterator[Statement]:
    """The triples of an export, always in the same order. A user's own triples stay as they are.

    Args:
        state: Where everything is at the end; by default, as the graph engine finds it.
        inferred: What follows. Each is written as a plain triple, and marked by an `skg:Inferred`.
    """
    description = _Description(story)
    if has_telling(story):
        yield from description.telling(end_state(story) if state is None else state)
    yield from description.own_triples()
    yield from description.inferences(inferred)


def has_telling(story: Story) -> bool:
    """Whether there is more to the story than a user's own graph, which needs no vocabulary of ours."""
    if story.naming is None or len(story.sentences) > len(story.naming.numbers):
        return True
    more_facts = len(story.facts) > len(story.naming.numbers)
    return (
        more_facts or not story.naming.rules.issuperset(story.rules) or bool(story.questions or story.sorts)
    )


def prefixes_of(story: Story) -> dict[str, str]:
    """The prefixes of the story's export: `:` for its entities, unless it is a user's own graph."""
    own = story.naming.prefixes if story.naming else {}
    if not has_telling(story):
        return {"skg": SKG.iri, **own}
    return {**STORY_PREFIXES, "": f"{story_node(story.id).value}:", **own}


def end_state(story: Story) -> list[Atom]:
    """Where everything is at the end. A story that moves nothing needs no engine for that."""
    if not any(fact.relation in (IN, WITH) for fact in story.facts):
        return []
    from kg import search

    return search.end_state(story)


def standing_facts(facts: Iterable[Fact]) -> list[Atom]:
    """The facts, given in time order, that one triple can say and that nothing later took back."""
    standing: dict[Atom, None] = {}
    owned: dict[str, list[Fact]] = {}
    for fact in facts:
        if fact.relation in (IN, WITH) or fact.object is None or fact.options:
            continue
        if fact.negated:
            if fact.action == "be":
                standing.pop(Atom(*fact[:3]), None)
        elif fact.relation != BELONGS_TO:
            standing[Atom(*fact[:3])] = None
        elif fact.amount is None:
            # The owners that one sentence names replace those of earlier ones.
            owners = owned.setdefault(fact.subject, [])
            while owners and owners[-1].sentence != fact.sentence:
                standing.pop(Atom(*owners.pop()[:3]), None)
            owners.append(fact)
            standing[Atom(*fact[:3])] = None
    return list(standing)


class _Description:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.node = story_node(story.id)
        self.parts = Namespace(f"{self.node.value}:")
        self.own_nodes = story.naming.nodes if story.naming else {}
        self.own_numbers = story.naming.numbers if story.naming else range(0)
        self.minted: dict[str, NamedNode] = {}
        self.relation = cache(lambda name: self.own_nodes.get(name) or relation_node(name))

    def entity(self, name: Term | None) -> Node | None:
        if name is None:
            return None
        if isinstance(name, int):
            return VAR[str(name)]
        node = self.own_nodes.get(name) or self.minted.get(name)
        if node is None:
            node = self.minted[name] = self.parts[encode(name)]
        return node

    def plain(self, atom: Atom | Fact) -> Statement | None:
        """The atom as one triple, if RDF can say it so."""
        subject, object = self.entity(atom.subject), self.entity(atom.object)
        relation = self.relation(atom.relation)
        if atom.negated or object is None or not isinstance(relation, NamedNode):
            return None
        return (subject, relation, object) if isinstance(subject, NamedNode | BlankNode) else None

    def own_triples(self) -> Iterator[Statement]:
        facts = (fact for fact in self.story.facts if fact.sentence in self.own_numbers)
        return filter(None, map(self.plain, facts))

    def telling(self, state: Iterable[Atom]) -> Iterator[Statement]:
        story, own = self.story, self.own_numbers
        standing = standing_facts(fact for fact in story.timeline().facts if fact.sentence not in own)
        atoms = sorted({*state, *standing}, key=lambda atom: tuple(map(str, atom)))
        plain = list(filter(None, map(self.plain, atoms)))
        header: _Properties = [(RDF.type, SKG.Story), (SKG.version, VERSION), (SKG.id, _literal(story.id))]
        yield from _about(self.node, header)
        yield from plain
        for number, text in story.sentences.items():
            if number not in own:
                yield from self.part("Sentence", number, [(PROV.value, text)], SKG.number)
        for order, fact in enumerate(story.facts, 1):
            if fact.sentence not in own:
                yield from self.fact(order, fact)
        for order, rule in enumerate(story.rules, 1):
            if story.naming is None or rule not in story.naming.rules:
                yield from self.rule(order, rule)
        for order, (number, reason, mentions) in enumerate(story.unread, 1):
            if number not in own:
                named = [(SKG.mentions, self.entity(name)) for name in sorted(mentions)]
                yield from self.part("Unread", order, [(SKG.reason, reason), *named, *self.sources(number)])
        for order, asked in enumerate(story.questions, 1):
            place = zip((SKG.afterFact, SKG.afterRule, SKG.afterUnread), asked[2:5], strict=True)
            yield from self.part("Question", order, [(PROV.value, asked.text), *place])
        for name in sorted(self.minted.keys() | story.sorts.keys()):
            sort = SORTS[story.sorts[name]] if name in story.sorts else None
            if name not in self.own_nodes:
                about = [(RDF.type, sort), (RDFS.label, _literal(name)), (SKG.story, self.node)]
                yield from _about(self.parts[encode(name)], about)
        yield from _about(self.node, [(SKG.checksum, checksum(statement)) for statement in plain])

    def part(
        self, kind: str, number: int, properties: _Properties, by: NamedNode = SKG.order
    ) -> Iterator[Statement]:
        header: _Properties = [(RDF.type, SKG[kind]), (SKG.story, self.node), (by, number)]
        return _about(self.parts[f"{kind.lower()}.{number}"], [*header, *properties])

    def atom(self, atom: Atom | Fact) -> _Properties:
        yield RDF.subject, self.entity(atom.subject)
        yield RDF.predicate, self.relation(atom.relation)
        yield RDF.object, self.entity(atom.object)
        yield SKG.negated, atom.negated or None

    def sources(self, sentence: int, context: Iterable[int] = (), guess: str = "") -> _Properties:
        yield SKG.guess, guess
        yield from ((SKG.context, self.parts[f"sentence.{number}"]) for number in sorted(set(context)))
        yield PROV.wasDerivedFrom, self.parts[f"sentence.{sentence}"] if sentence else None

    def fact(self, order: int, fact: Fact) -> Iterator[Statement]:
        options, cells = self.sequence(f"fact.{order}.options", [self.entity(name) for name in fact.options])
        time = fact.time
        properties: _Properties = [
            *self.atom(fact),
            (SKG.options, options if fact.options else None),
            (SKG.action, None if fact.action == "be" else fact.action),
            (SKG.agent, self.entity(fact.agent)),
            (SKG.source, self.entity(fact.source)),
            (SKG.verb, fact.verb),
            (SKG.amount, fact.amount),
            (SKG.reason, fact.reason),
            (SKG.clock, float(time.clock) or None),
            (SKG.span, float(time.span) or None),
            (SKG.timeWords, time.words),
            (TIME.before, None if time.before is None else self.parts[f"fact.{time.before + 1}"]),
            *self.sources(fact.sentence, fact.context, fact.guess),
        ]
        yield from self.part("Fact", order, properties)
        yield from cells

    def rule(self, order: int, rule: Rule) -> Iterator[Statement]:
        head = self.parts[f"rule.{order}.then"]
        conditions = [self.parts[f"rule.{order}.if.{index + 1}"] for index in range(len(rule.body))]
        body, cells = self.sequence(f"rule.{order}.body", conditions)
        sources = self.sources(rule.sentence, rule.context, rule.guess)
        yield from self.part(
            "Rule", order, [(SKG.name, rule.name), (SKG.body, body), (SKG.head, head), *sources]
        )
        yield from cells
        for node, atom in zip((*conditions, head), (*rule.body, rule.head), strict=True):
            yield from _about(node, [(RDF.type, SKG.Atom), *self.atom(atom)])

    def sequence(self, name: str, members: Sequence[Node | None]) -> tuple[NamedNode, list[Statement]]:
        """An RDF list and its triples. Its cells have IRIs, so that exports can be joined and compared."""
        cells = [*(self.parts[f"{name}.{index + 1}"] for index in range(len(members))), RDF.nil]
        statements: list[Statement] = []
        for cell, member, rest in zip(cells, members, cells[1:], strict=False):
            statements += _about(cell, [(RDF.first, member), (RDF.rest, rest)])
        return cells[0], statements

    def inferences(self, inferred: Iterable[Atom]) -> Iterator[Statement]:
        for number, atom in enumerate(sorted(set(inferred), key=lambda atom: tuple(map(str, atom))), 1):
            plain = self.plain(atom)
            if plain:
                yield plain
            if plain or atom.negated or atom.object is None:
                yield from _about(
                    self.parts[f"inferred.{number}"], [(RDF.type, SKG.Inferred), *self.atom(atom)]
                )


def _about(subject: NamedNode, properties: _Properties) -> Iterator[Statement]:
    """Triples with one subject. None and the empty text are defaults, and left out."""
    for predicate, value in properties:
        if isinstance(value, float):
            yield subject, predicate, Literal(repr(value).replace("inf", "INF"), datatype=XSD.double)
        elif isinstance(value, str | int):
            if value != "":
                yield subject, predicate, _literal(value)
        elif value is not None:
            yield subject, predicate, value


def _literal(value: str | int) -> Literal:
    try:
        return Literal(value)
    except ValueError:
        raise StoryKGError(f"RDF cannot hold {value!a:.100}, which is not valid Unicode") from None
