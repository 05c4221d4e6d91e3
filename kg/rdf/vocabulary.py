"""The IRIs of an export. ontology.ttl describes them, and shapes.ttl constrains them.

Users keep exports, so no term here may change its meaning. A new term needs a new `VERSION`.
"""

import re
from hashlib import blake2b
from typing import Final
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from kg.facts import Sort

Node = NamedNode | BlankNode | Literal | Triple
Statement = tuple[Node, Node, Node]

VERSION: Final = 1


class Namespace:
    """IRIs with one start: `RDF.type`, or `RDF["type"]`."""

    def __init__(self, iri: str) -> None:
        self.iri = iri

    def __getitem__(self, local: str) -> NamedNode:
        return NamedNode(self.iri + local)

    def __getattr__(self, local: str) -> NamedNode:
        if local.startswith("_"):
            raise AttributeError(local)
        node = self.__dict__[local] = self[local]
        return node

    def local(self, node: Node) -> str | None:
        """The rest of the IRI, if it is in this namespace."""
        if isinstance(node, NamedNode) and node.value.startswith(self.iri):
            return node.value[len(self.iri) :]
        return None


RDF: Final = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS: Final = Namespace("http://www.w3.org/2000/01/rdf-schema#")
OWL: Final = Namespace("http://www.w3.org/2002/07/owl#")
XSD: Final = Namespace("http://www.w3.org/2001/XMLSchema#")
PROV: Final = Namespace("http://www.w3.org/ns/prov#")
TIME: Final = Namespace("http://www.w3.org/2006/time#")
SKG: Final = Namespace("urn:storykg:vocabulary#")
REL: Final = Namespace("urn:storykg:relation:")
VAR: Final = Namespace("urn:storykg:variable:")
STORIES: Final = Namespace("urn:storykg:story:")
BASE: Final = "urn:storykg:file/"
"""What relative IRIs start with. The file's own address would put the user's folders into exports."""

STANDARD_PREFIXES: Final = {"rdf": RDF.iri, "rdfs": RDFS.iri, "owl": OWL.iri, "xsd": XSD.iri}
STORY_PREFIXES: Final = {
    "rdf": RDF.iri,
    "rdfs": RDFS.iri,
    "xsd": XSD.iri,
    "prov": PROV.iri,
    "time": TIME.iri,
    "skg": SKG.iri,
    "rel": REL.iri,
    "var": VAR.iri,
}

SORTS: Final[dict[Sort, NamedNode]] = {"person": SKG.Person, "place": SKG.Place, "thing": SKG.Thing}
AT: Final = "at"
"""In the end state, the place where the subject is, however deeply it is held or packed."""

_ESCAPED = re.compile(r"[^\w -]|_")
_ESCAPED_IN_RELATIONS = re.compile(_ESCAPED.pattern, re.ASCII)
_ENDS_IN_XML_NAME = re.compile(r"[a-z_][0-9-]*$")
_XML_ENDING = ".r"


def encode(name: str, escaped: re.Pattern[str] = _ESCAPED) -> str:
    """A name as the end of an IRI. Dots are escaped, so `fact.1` and the like are never names.

    >>> encode("living room"), encode("50% mix"), decode("O%27Neil")
    ('living_room', '50%25_mix', "O'Neil")
    """
    name = escaped.sub(lambda match: "%" + match[0].encode(errors="surrogatepass").hex("%").upper(), name)
    return name.replace(" ", "_")


def decode(local: str) -> str:
    """The name that `encode` made this from."""
    return unquote(local.replace("_", " "))


def story_node(story_id: str) -> NamedNode:
    """The IRI of a story. Those of its parts add a colon and their own name."""
    return STORIES[encode(story_id)]


def relation_node(relation: str) -> NamedNode:
    """The IRI of a relation. RDF/XML can only write predicates that end in an XML name."""
    local = encode(relation, _ESCAPED_IN_RELATIONS)
    return REL[local if _ENDS_IN_XML_NAME.search(local) else local + _XML_ENDING]


def minted_name(node: Node) -> str | None:
    """The name in the IRI of a story's entity or relation; None for any other node."""
    if (relation := REL.local(node)) is not None:
        return decode(relation.removesuffix(_XML_ENDING))
    _, colon, local = (STORIES.local(node) or "").partition(":")
    return decode(local) if colon else None


def checksum(statement: Statement) -> str:
    """What an export notes of each plain triple, so that an import can tell which were edited."""
    return blake2b(" ".join(map(str, statement)).encode(), digest_size=8).hexdigest()
