"""RDF to stories: exports come back as they were, and any other graph becomes facts and rules."""

from pathlib import Path
from typing import TYPE_CHECKING

from kg.collector import without_collection
from kg.corpora.source import check_rdf_size
from kg.errors import StoryKGError
from kg.graph import Unread
from kg.rdf.naming import Naming
from kg.rdf.own_graphs import add_own_triples
from kg.rdf.parsing import Triples, parse_triples
from kg.rdf.restoring import is_export, restore
from kg.story import Path as PathLike
from kg.story import Story

if TYPE_CHECKING:
    import rdflib


def read_stories(data: bytes, name: str, lexicon: PathLike | None = None) -> list[Story]:
    """The stories in the UTF-8 bytes of an RDF file, whose format goes by the suffix of its `name`.

    Raises:
        StoryKGError: If the file is broken, refers to another, or has a newer vocabulary.
    """
    try:
        with without_collection():
            return _stories(parse_triples(data, name), lexicon)
    except StoryKGError as error:
        error.source = error.source or name
        raise


def read_story(source: "PathLike | rdflib.Graph", lexicon: PathLike | None = None) -> Story:
    """The one story in an RDF file or an rdflib graph; see `Story.from_rdf`."""
    if hasattr(source, "triples"):
        from kg.rdf.bridge import graph_triples

        with without_collection():
            stories = _stories(graph_triples(source), lexicon)  # type: ignore[arg-type]
    else:
        stories = read_stories(_contents(source), str(source), lexicon)
    if len(stories) > 1:
        raise StoryKGError(
            f"the graph holds {len(stories):,} stories; kg.corpora.read_stories gives them all"
        )
    return stories[0]


def _contents(path: PathLike) -> bytes:
    if "://" in str(path):
        raise StoryKGError("give the path of a file or an rdflib graph; addresses are never fetched")
    try:
        check_rdf_size(Path(path).stat().st_size, str(path)[:200])
        return Path(path).read_bytes()
    except OSError as error:
        raise StoryKGError(error.strerror or str(error), source=str(path)[:200]) from None


def _stories(triples: Triples, lexicon: PathLike | None) -> list[Story]:
    naming = Naming(triples.prefixes)
    names = naming.add(triples.nodes)
    if is_export(triples, naming):
        stories = restore(triples, lexicon)
    else:
        stories = [Story(lexicon=lexicon)]
        add_own_triples(stories[0], naming, map(names.__getitem__, triples.indices))
    if triples.skipped:
        keys = ", ".join(triples.skipped)[:200]
        stories[0].unread.append(Unread(0, f"keys that no @context defines were left out ({keys})"))
    return stories
