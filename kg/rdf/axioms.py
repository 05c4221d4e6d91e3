"""RDFS and OWL axioms as rules. They are found by name, so graphs that never were RDF can have them too."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from kg.facts import Fact
from kg.graph import StoryGraph, Unread
from kg.rules import Atom, Rule, X, Y, Z, chain, implies, inverse, symmetric, transitive

STANDARD: Final = ("rdf:", "rdfs:", "owl:")
TYPE: Final = "rdf:type"
SUBCLASS: Final = "rdfs:subClassOf"
SUBPROPERTY: Final = "rdfs:subPropertyOf"
SAME_CLASS: Final = "owl:equivalentClass"
SAME_PROPERTY: Final = "owl:equivalentProperty"
CHAIN: Final = "owl:propertyChainAxiom"


def _equivalence(equivalent: str, below: str) -> list[Rule]:
    # Concluding equivalence from a cycle as well would make every query close the whole hierarchy.
    return [
        symmetric(equivalent),
        transitive(equivalent),
        implies(equivalent, below)._replace(name="equivalence"),
    ]


_CLASSES: Final = [
    Rule((Atom(X, TYPE, Y), Atom(Y, SUBCLASS, Z)), Atom(X, TYPE, Z), "subclass"),
    transitive(SUBCLASS),
]
_GENERAL: Final = {
    SUBCLASS: _CLASSES,
    SUBPROPERTY: [transitive(SUBPROPERTY)],
    SAME_CLASS: [*_equivalence(SAME_CLASS, SUBCLASS), *_CLASSES],
    SAME_PROPERTY: [*_equivalence(SAME_PROPERTY, SUBPROPERTY), transitive(SUBPROPERTY)],
}
"""Rules that come with a term. Classes stay data, so that a large taxonomy costs two rules."""

_OF_PROPERTY: Final[dict[str, Callable[[str, str], Iterable[Rule]]]] = {
    "owl:inverseOf": inverse,
    SUBPROPERTY: lambda relation, wider: [implies(relation, wider)],
    SAME_PROPERTY: lambda one, other: [implies(one, other), implies(other, one)],
    "rdfs:domain": lambda relation, kind: [Rule((Atom(X, relation, Y),), Atom(X, TYPE, kind), "domain")],
    "rdfs:range": lambda relation, kind: [Rule((Atom(X, relation, Y),), Atom(Y, TYPE, kind), "range")],
}
_OF_TYPE: Final = {"owl:TransitiveProperty": transitive, "owl:SymmetricProperty": symmetric}

_NO_AXIOM: Final = frozenset(
    f"owl:{local}"
    for local in """Class Thing NamedIndividual ObjectProperty DatatypeProperty AnnotationProperty Ontology
    OntologyProperty DeprecatedClass DeprecatedProperty deprecated versionInfo versionIRI priorVersion
    backwardCompatibleWith incompatibleWith Axiom Annotation annotatedSource annotatedProperty annotatedTarget
    Restriction onProperty onClass onDataRange members distinctMembers sourceIndividual assertionProperty
    targetIndividual targetValue""".split()  # noqa: SIM905
)
"""Declarations, annotations, and parts of axioms that are listed by another of their triples."""

_DATATYPES: Final = ("xsd:", "rdfs:Literal", "rdf:langString", "rdf:PlainLiteral", "rdf:XMLLiteral")
_OTHER_LANGUAGES: Final = ("swrl:Imp", "<http://www.w3.org/2003/11/swrl#Imp>")


def apply_axioms(story: StoryGraph, facts: Sequence[Fact]) -> None:
    """Add the rules that the axioms among `facts` stand for. List those that have none in `story.unread`."""
    relations = {fact.relation for fact in facts}
    schema = {relation for relation in relations if relation.startswith(STANDARD)}
    axioms = [fact for fact in facts if fact.relation in schema] if schema else []
    cells = {fact[:2]: fact.object for fact in axioms if fact.relation in ("rdf:first", "rdf:rest")}
    rules: dict[Rule, int] = {}
    for fact in axioms:
        if reason := _unsupported(fact, cells):
            story.sentences[fact.sentence] = f"{fact.subject} {fact.relation} {fact.object}"
            story.unread.append(Unread(fact.sentence, reason))
            continue
        for rule in _rules_of(fact, cells):
            rules.setdefault(rule, fact.sentence)
            schema.add(rule.head.relation)
    general = dict.fromkeys(rule for term in _GENERAL if term in schema for rule in _GENERAL[term])
    story.rules += [rule._replace(sentence=number) for rule, number in rules.items()]
    story.rules += general


_Cells = dict[tuple[str, str], str | None]


def _rules_of(fact: Fact, cells: _Cells) -> Iterable[Rule]:
    subject, relation, object = fact.subject, fact.relation, str(fact.object)
    if relation == TYPE:
        return [_OF_TYPE[object](subject)] if object in _OF_TYPE else []
    if relation == CHAIN:
        return [chain(_members(object, cells), subject)]
    # A datatype as the range would make triples about literals, which RDF does not have.
    if relation in _OF_PROPERTY and not (relation == "rdfs:range" and object.startswith(_DATATYPES)):
        return _OF_PROPERTY[relation](subject, object)
    return []


def _unsupported(fact: Fact, cells: _Cells) -> str:
    """Why this triple is an axiom that gives no rule; empty if it gives one, or is no axiom."""
    relation, object = fact.relation, str(fact.object)
    term = object if relation == TYPE else relation
    if relation == CHAIN:
        return "" if _members(object, cells) else f"{CHAIN} needs a list of properties"
    if relation in _GENERAL or relation in _OF_PROPERTY:
        # Such an axiom could make further axioms follow, and rules are made only of stated ones.
        if _is_axiom_term(object) or (relation.startswith("owl:") and _is_axiom_term(fact.subject)):
            return "an axiom that extends RDFS or OWL is not supported"
    elif (_is_axiom_term(term) and term not in _OF_TYPE) or term in _OTHER_LANGUAGES:
        return f"{term} is not supported"
    return ""


def _is_axiom_term(name: str) -> bool:
    if name.startswith("owl:"):
        return name not in _NO_AXIOM and name not in ("owl:topObjectProperty", "owl:topDataProperty")
    return name in _OF_PROPERTY


def _members(cell: str | None, cells: _Cells) -> tuple[str, ...]:
    """The members of an RDF list; none if it is broken or has no end."""
    members: dict[str, str] = {}
    while cell != "rdf:nil":
        if cell is None or cell in members or (member := cells.get((cell, "rdf:first"))) is None:
            return ()
        members[cell] = member
        cell = cells.get((cell, "rdf:rest"))
    return tuple(members.values())
