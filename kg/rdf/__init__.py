"""RDF out and in, triple patterns, and SPARQL. docs/rdf.md is the manual."""

from pathlib import Path

from kg.rdf.exporting import (
    FORMAT_OF_SUFFIX,
    Format,
    Prepared,
    export,
    prepare_export,
    to_rdflib,
    write_export,
)
from kg.rdf.loading import read_stories, read_story
from kg.rdf.own_graphs import list_unsupported
from kg.rdf.parsing import SUFFIXES
from kg.rdf.patterns import Pattern, PatternReader
from kg.rdf.queries import TIME_LIMIT, sparql, sparql_over
from kg.rdf.solutions import Solutions, as_cell
from kg.rdf.vocabulary import VERSION

ONTOLOGY = Path(__file__).with_name("ontology.ttl")
SHAPES = Path(__file__).with_name("shapes.ttl")

__all__ = [
    "FORMAT_OF_SUFFIX",
    "ONTOLOGY",
    "SHAPES",
    "SUFFIXES",
    "TIME_LIMIT",
    "VERSION",
    "Format",
    "Pattern",
    "PatternReader",
    "Prepared",
    "Solutions",
    "as_cell",
    "export",
    "list_unsupported",
    "prepare_export",
    "read_stories",
    "read_story",
    "sparql",
    "sparql_over",
    "to_rdflib",
    "write_export",
]
