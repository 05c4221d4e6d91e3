"""To and from rdflib, which is slow to import and so is used nowhere else."""

from collections.abc import Iterable, Mapping

import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode

from kg.errors import StoryKGError
from kg.rdf.parsing import Triples, number_nodes
from kg.rdf.vocabulary import XSD, Node, Statement


def to_node(term: object) -> Node:
    """The node for an rdflib term, or for a Python value as a literal."""
    try:
        if isinstance(term, rdflib.URIRef):
            return NamedNode(str(term))
        if isinstance(term, rdflib.BNode):
            return BlankNode("b" + term.encode().hex())
        literal = term if isinstance(term, rdflib.Literal) else rdflib.Literal(term)
        datatype = None if literal.datatype is None else NamedNode(str(literal.datatype))
        return Literal(str(literal), language=literal.language, datatype=datatype)
    except ValueError as error:
        raise StoryKGError(f"{str(term)!r} is not a valid RDF term: {error}") from None


def to_term(node: Node) -> rdflib.term.Identifier:
    """The rdflib term for a node."""
    if isinstance(node, NamedNode):
        return rdflib.URIRef(node.value)
    if isinstance(node, BlankNode):
        return rdflib.BNode(node.value)
    if not isinstance(node, Literal):
        raise StoryKGError(f"rdflib cannot hold the triple term {node}")
    datatype = None if node.language or node.datatype == XSD.string else node.datatype.value
    return rdflib.Literal(node.value, node.language, datatype, normalize=False)


def graph_triples(graph: rdflib.Graph) -> Triples:
    """The triples of a graph, or of all graphs of a data set. rdflib keeps no order, so they are sorted."""
    found = graph.quads() if isinstance(graph, rdflib.ConjunctiveGraph) else graph
    rows = sorted((row[:3] for row in found), key=lambda row: tuple(map(str, row)))
    terms = number_nodes(rows, {prefix: str(iri) for prefix, iri in graph.namespaces()})  # type: ignore[arg-type]
    return terms._replace(nodes=list(map(to_node, terms.nodes)))


def make_graph(statements: Iterable[Statement], prefixes: Mapping[str, str]) -> rdflib.Graph:
    """An rdflib graph of these triples."""
    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, iri in prefixes.items():
        graph.bind(prefix, iri, replace=True)
    for subject, predicate, object in statements:
        graph.add((to_term(subject), to_term(predicate), to_term(object)))
    return graph
