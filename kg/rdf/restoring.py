"""Exports back to stories. Facts come from the triples, never from the quoted sentences."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, cast, get_args

from pyoxigraph import Literal, NamedNode

from kg.errors import LimitExceeded, StoryKGError
from kg.facts import UNTIMED, Action, Fact, Time
from kg.graph import Unread
from kg.rdf.asking import Place, with_questions
from kg.rdf.edits import Edits
from kg.rdf.naming import Naming
from kg.rdf.own_graphs import add_own_triples
from kg.rdf.parsing import Triples
from kg.rdf.resources import Resources, shown
from kg.rdf.vocabulary import (
    PROV,
    RDF,
    RDFS,
    REL,
    SKG,
    SORTS,
    STORIES,
    TIME,
    VAR,
    VERSION,
    Node,
    Statement,
    checksum,
    decode,
    minted_name,
)
from kg.rules import Atom, Rule, Term
from kg.story import Path, Story

MAX_SHARED: Final = 5_000_000
"""Triples that belong to no one story of a corpus, times its stories: each story gets them all."""

_PARTS: Final = (SKG.Sentence, SKG.Fact, SKG.Rule, SKG.Unread, SKG.Question)
_SORTS: Final = {node: sort for sort, node in SORTS.items()}
_KINDS: Final = {SKG.Story, SKG.Atom, SKG.Inferred, *_PARTS, *_SORTS}


def is_export(triples: Triples, naming: Naming) -> bool:
    """Whether the graph, whose nodes these are, uses the vocabulary. Naming its terms is not enough."""
    if not any(naming.name(term) in naming.nodes for term in (SKG.version, *_KINDS)):
        return False
    return any(p == SKG.version or (p == RDF.type and o in _KINDS) for _, p, o in triples.statements())


def restore(triples: Triples, lexicon: Path | None) -> list[Story]:
    """The stories of an export, with what was edited in it or added to it."""
    corpus = _Corpus(triples)
    tellings = {node: _Telling(corpus, node, lexicon) for node in corpus.stories}
    left = corpus.left_over()
    shared = sum(len(corpus.owners(statement)) > 1 for statement in left)
    if shared * len(tellings) > MAX_SHARED:
        raise LimitExceeded(f"{shared:,} triples belong to none of {len(tellings):,} stories; split the file")
    for statement in left:
        for node in corpus.owners(statement):
            tellings[node].left.append(statement)
    return [telling.finish() for telling in tellings.values()]


class _Corpus:
    """An export's resources, sorted by kind and by story."""

    def __init__(self, triples: Triples) -> None:
        self.graph = graph = Resources(s for s in triples.statements() if SKG.local(s[0]) is None)
        self.prefixes = {key: iri for key, iri in triples.prefixes.items() if not iri.startswith(STORIES.iri)}
        for node in graph:
            _check_version(graph, node)
        self.kinds = {node: kind for node in graph if (kind := self._take_kind(node))}
        found = [node for node, kind in self.kinds.items() if kind == SKG.Story]
        if not found and any(kind != SKG.Inferred for kind in self.kinds.values()):
            raise StoryKGError("the graph has parts of a story, but no skg:Story")
        # An export of a user's own graph has no story node.
        self.told = bool(found)
        self.stories = sorted(found, key=lambda node: (graph.number(node, SKG.order) or 0, str(node)))
        self.stories = self.stories or [STORIES["0"]]
        self._by_iri = {node.value: node for node in self.stories if isinstance(node, NamedNode)}
        self._known = set(self.stories)
        self.story_of: dict[Node, Node] = {}
        self.parts: dict[tuple[Node, Node | None], list[Node]] = defaultdict(list)
        self.labels: dict[Node, str] = {}
        for node in graph:
            self._place(node)
        self.inferred = {
            self._take_inferred(node) for node, kind in self.kinds.items() if kind == SKG.Inferred
        }

    def _take_kind(self, node: Node) -> Node | None:
        kinds = [kind for kind in self.graph.peek(node, RDF.type) if kind in _KINDS]
        if len(kinds) > 1:
            raise StoryKGError(f"{shown(node)} is both {' and '.join(map(shown, kinds[:2]))}")
        for kind in kinds:
            self.graph.discard(node, RDF.type, kind)
        return kinds[0] if kinds else None

    def _place(self, node: Node) -> None:
        kind, named = self.kinds.get(node), self.graph.one(node, SKG.story)
        if named is not None and named not in self._known:
            raise self.graph.fault(node, SKG.story, f"is {shown(named)}, which is no skg:Story")
        story = named or self._home(node)
        if kind in _PARTS or kind in _SORTS:
            if story is None and len(self.stories) > 1:
                raise self.graph.fault(node, SKG.story, "is missing, and the graph has several stories")
            story = story or self.stories[0]
            self.parts[story, kind].append(node)
        if story is not None:
            self.story_of[node] = story
        if kind in _SORTS or (kind is None and (named or minted_name(node))):
            self.labels[node] = self._take_label(node)

    def _home(self, node: Node) -> Node | None:
        """The story whose IRI this one starts with."""
        return self._by_iri.get(node.value.rpartition(":")[0]) if isinstance(node, NamedNode) else None

    def _take_label(self, node: Node) -> str:
        own = minted_name(node)
        labels = self.graph.peek(node, RDFS.label)
        plain = sorted(label.value for label in labels if isinstance(label, Literal) and not label.language)
        if not plain:
            return own if own is not None else decode(re.split("[/#:]", str(node).strip("<>"))[-1])
        name = own if own in plain else plain[0]
        self.graph.discard(node, RDFS.label, Literal(name))
        return name

    def _take_inferred(self, node: Node) -> tuple[Node | None, ...]:
        triple = tuple(self.graph.one(node, role) for role in (RDF.subject, RDF.predicate, RDF.object))
        return () if self.graph.flag(node, SKG.negated) else triple

    def left_over(self) -> list[Statement]:
        """The plain triples, once the parts of every story are taken."""
        left = list(self.graph.left())
        for subject, predicate, object in left:
            term = object if predicate == RDF.type else predicate
            if SKG.local(term) is not None:
                raise StoryKGError(
                    f"{shown(subject)} has {shown(term)}, which version {VERSION} of the vocabulary does not"
                    " give it; check the spelling, and its rdf:type"
                )
        return left

    def owners(self, statement: Statement) -> list[Node]:
        """The story of a triple's subject, else that of its object, else all."""
        for node in (statement[0], statement[2]):
            if story := node if node in self._known else self.story_of.get(node) or self._home(node):
                return [story]
        return self.stories


def _check_version(graph: Resources, node: Node) -> None:
    version = graph.number(node, SKG.version)
    if version is not None and version > VERSION:
        raise StoryKGError(
            f"written in version {version:g} of the vocabulary, which is newer than this storykg reads"
            f" (version {VERSION}); upgrade storykg"
        )


class _Telling:
    """One story of an export, on its way back."""

    def __init__(self, corpus: _Corpus, node: Node, lexicon: Path | None) -> None:
        self.corpus, self.graph, self.node = corpus, corpus.graph, node
        self.naming = Naming(corpus.prefixes)
        self.nodes: dict[str, Node] = {}
        self.relations: dict[str, Node] = {}
        self.left: list[Statement] = []
        named = self.graph.peek(node, SKG.id)
        id = self.graph.text(node, SKG.id) if named else decode(STORIES.local(node) or "0")
        self.story = story = Story(id, lexicon=lexicon)
        self.checksums = {
            value.value for value in self.graph.all(node, SKG.checksum) if isinstance(value, Literal)
        }
        for kind, sort in _SORTS.items():
            story.sorts.update((self.name(entity), sort) for entity in corpus.parts[node, kind])
        self.numbers = {
            part: self.graph.integer(part, SKG.number) for part in corpus.parts[node, SKG.Sentence]
        }
        texts = {self.sentence(part): self.graph.text(part, PROV.value) for part in self.numbers}
        story.sentences.update(sorted(texts.items()))
        self.facts = [(order, part, *self.fact(part)) for order, part in self.ordered(SKG.Fact)]
        self.rules = [(order, self.rule(part)) for order, part in self.ordered(SKG.Rule)]
        self.unread = [(order, self.unread_sentence(part)) for order, part in self.ordered(SKG.Unread)]
        self.questions = [self.question(part) for _, part in self.ordered(SKG.Question)]

    def ordered(self, kind: Node) -> list[tuple[float, Node]]:
        """The parts of a kind by `skg:order`. Those without one come last."""
        parts = ((self.graph.number(part, SKG.order), part) for part in self.corpus.parts[self.node, kind])
        found = [(math.inf if order is None else order, part) for order, part in parts]
        return sorted(found, key=lambda pair: (pair[0], str(pair[1])))

    def name(self, node: Node, *, told: bool = True) -> str:
        """A node's name in the story. Where a fact is `told`, a string may stand for the entity."""
        name = self.corpus.labels.get(node)
        if name is None and node not in self.corpus.kinds:
            plain = told and isinstance(node, Literal) and node == Literal(node.value)
            name = node.value if plain and isinstance(node, Literal) else minted_name(node)
        if name is None:
            if told and SKG.local(node) is not None:
                raise StoryKGError(f"{shown(node)} is a term of the vocabulary, and cannot be part of a fact")
            (name,) = self.naming.add([node])
            self.relations[name] = node
        (self.nodes if REL.local(node) is None else self.relations)[name] = node
        return name

    def optional_name(self, part: Node, role: Node) -> str | None:
        node = self.graph.one(part, role)
        return None if node is None else self.name(node)

    def sentence(self, node: Node | None) -> int:
        """A sentence's number: as given, else the one that its IRI ends in."""
        if node is None:
            return 0
        if (number := self.numbers.get(node)) is not None:
            return number
        if isinstance(node, NamedNode | Literal) and (digits := re.search(r"[0-9]{1,18}$", node.value)):
            return int(digits[0])
        raise self.graph.fault(node, SKG.number, "is missing")

    def sources(self, part: Node) -> tuple[str, tuple[int, ...], int]:
        """The guess, the context and the sentence."""
        context = tuple(sorted(map(self.sentence, self.graph.all(part, SKG.context))))
        return (
            self.graph.text(part, SKG.guess),
            context,
            self.sentence(self.graph.one(part, PROV.wasDerivedFrom)),
        )

    def fact(self, part: Node) -> tuple[Fact, Node | None]:
        """A fact, and the one that it comes just before."""
        graph = self.graph
        action = graph.text(part, SKG.action) or "be"
        if action not in get_args(Action):
            raise graph.fault(part, SKG.action, f"must be one of {', '.join(get_args(Action))}")
        guess, context, sentence = self.sources(part)
        clock, span = graph.number(part, SKG.clock), graph.number(part, SKG.span)
        fact = Fact(
            self.name(graph.required(part, RDF.subject)),
            self.name(graph.required(part, RDF.predicate)),
            self.optional_name(part, RDF.object),
            cast(Action, action),
            agent=self.optional_name(part, SKG.agent),
            source=self.optional_name(part, SKG.source),
            verb=graph.text(part, SKG.verb),
            options=tuple(map(self.name, graph.sequence(part, SKG.options))),
            amount=graph.integer(part, SKG.amount),
            negated=graph.flag(part, SKG.negated),
            reason=graph.text(part, SKG.reason),
            guess=guess,
            context=context,
            time=Time(clock or 0.0, span or 0.0, graph.text(part, SKG.timeWords)),
            sentence=sentence,
        )
        return fact, graph.one(part, TIME.before)

    def rule(self, part: Node) -> Rule:
        body = tuple(map(self.atom, self.graph.sequence(part, SKG.body)))
        head = self.atom(self.graph.required(part, SKG.head))
        bound = {term for atom in body for term in (atom.subject, atom.object)}
        if any(isinstance(term, int) and term not in bound for term in (head.subject, head.object)):
            raise self.graph.fault(part, SKG.head, "has a variable that is not in its skg:body")
        return Rule(body, head, self.graph.text(part, SKG.name), *self.sources(part))

    def atom(self, part: Node) -> Atom:
        object = self.graph.one(part, RDF.object)
        return Atom(
            self.term(self.graph.required(part, RDF.subject)),
            self.name(self.graph.required(part, RDF.predicate)),
            None if object is None else self.term(object),
            self.graph.flag(part, SKG.negated),
        )

    def term(self, node: Node) -> Term:
        variable = VAR.local(node)
        if variable is not None and not re.fullmatch("[0-9]{1,6}", variable):
            raise StoryKGError(f"{shown(node)} is no variable; variables are var:0, var:1 and so on")
        return self.name(node) if variable is None else int(variable)

    def unread_sentence(self, part: Node) -> Unread:
        mentions = frozenset(map(self.name, self.graph.all(part, SKG.mentions)))
        return Unread(self.sources(part)[2], self.graph.text(part, SKG.reason), mentions)

    def question(self, part: Node) -> tuple[str, list[float]]:
        place = (self.graph.number(part, after) for after in (SKG.afterFact, SKG.afterRule, SKG.afterUnread))
        return self.graph.text(part, PROV.value), [math.inf if order is None else order for order in place]

    def finish(self) -> Story:
        """Put the story together, now that `left` holds its plain triples."""
        story, corpus = self.story, self.corpus
        plain = list(filter(self.is_plain, self.left)) if corpus.told else []
        edits = Edits(self.checksums, plain, self.nodes, self.relations)
        added = [Atom(*map(self.name, triple)) for triple in edits.added if triple not in corpus.inferred]  # type: ignore[arg-type]
        self.facts = [entry for entry in self.facts if not edits.withdraws(entry[2])]
        sorts = dict(story.sorts)
        story.add([*self.timed_facts(), *(rule for _, rule in self.rules)])
        story.unread += [unread for _, unread in self.unread]
        # An entity that the export lists without a sort has none, whatever its roles imply.
        for name in story.sorts.keys() - sorts.keys():
            if name in self.nodes and self.nodes[name] in corpus.labels:
                del story.sorts[name]
        edits.apply(story, added)
        ours = {*plain}
        own = [triple for triple in self.left if triple not in ours and triple not in corpus.inferred]
        names = [self.name(node, told=False) for triple in own for node in triple]
        if self.naming.nodes or names:
            add_own_triples(story, self.naming, iter(names))
        return with_questions(story, list(self.placed_questions()))

    def is_plain(self, triple: Statement) -> bool:
        """Whether this triple speaks of the story's own relations, and so is no triple of another graph."""
        return REL.local(triple[1]) is not None or checksum(triple) in self.checksums

    def timed_facts(self) -> Iterable[Fact]:
        indices: dict[Node | None, int] = {entry[1]: index for index, entry in enumerate(self.facts)}
        latest = 0.0
        for index, (order, part, fact, anchor) in enumerate(self.facts):
            time = fact.time._replace(before=indices.get(anchor))
            if time.before is not None and time.before >= index:
                raise self.graph.fault(part, TIME.before, "must be a fact with a lower skg:order")
            if order == math.inf and time == UNTIMED:
                time = Time(latest)
            latest = max(latest, time.clock)
            yield fact._replace(time=UNTIMED if time == UNTIMED else time)

    def placed_questions(self) -> Iterator[tuple[str, Place]]:
        """Each question and its place. One at the very end sees what was added, too."""
        end = (len(self.story.facts), len(self.story.rules), len(self.story.unread))
        orders = [[entry[0] for entry in parts] for parts in (self.facts, self.rules, self.unread)]
        last = [max((order for order in kind if order < math.inf), default=0) for kind in orders]
        for text, place in self.questions:
            at_end = all(after >= order for after, order in zip(place, last, strict=True))
            facts, rules, unread = end if at_end else map(bisect_right, orders, place)
            yield text, (facts, rules, unread)
