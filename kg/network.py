"""Stories to and from NetworkX graphs, and GraphML."""

import json
from collections.abc import Iterable, Sequence
from typing import IO, TYPE_CHECKING, Any

import networkx as nx

from kg.errors import StoryKGError
from kg.facts import Fact, Time
from kg.graph import StoryGraph, Unread
from kg.rules import Atom, Rule, symmetric

if TYPE_CHECKING:
    from kg.story import Story

DEFAULT_RELATION = "edge"
_DETAILS = tuple(field for field in Fact._field_defaults if field not in ("object", "time"))
_OWN = "storykg"
"""The graph attribute that marks a graph made here, whose edge attributes are the fields of facts."""


def to_networkx(story: StoryGraph, inferred: Iterable[Atom] = ()) -> "nx.MultiDiGraph[str]":
    """One edge for each fact, from its subject to its object, keyed by its index in the telling.

    An edge has `relation`, `sentence`, `text` (of that sentence), `clock`, and each other field of `Fact`
    and `Time` that is not at its default. A fact with no object is a loop with `no_object=True`. Nodes
    have their `sort`; the graph has `story` (the id), `sentences`, `rules` and `unread`. The `inferred`
    atoms follow the facts, as edges with `inferred=True`.

    >>> from kg import Story
    >>> graph = to_networkx(Story.from_facts([Fact("Ola", "in", "den", "go", "Ola")]))
    >>> graph.edges["Ola", "den", 0]["action"], graph.nodes["den"]
    ('go', {'sort': 'place'})
    """
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.graph.update(
        {_OWN: 1},
        story=story.id,
        sentences=dict(story.sentences),
        rules=list(story.rules),
        unread=list(story.unread),
    )
    graph.add_nodes_from((name, {"sort": sort}) for name, sort in story.sorts.items())
    for index, fact in enumerate(story.facts):
        data = _changed(fact, _DETAILS) | _changed(fact.time, Time._fields)
        data.update(sentence=fact.sentence, text=story.sentences.get(fact.sentence, ""))
        _add_edge(graph, index, fact.subject, fact.relation, fact.object, data | {"clock": fact.time.clock})
        graph.add_nodes_from(fact.options)
    for index, atom in enumerate(inferred, len(story.facts)):
        object = None if atom.object is None else str(atom.object)
        data = _changed(atom, ("negated",)) | {"inferred": True}
        _add_edge(graph, index, str(atom.subject), atom.relation, object, data)
    return graph


def _changed(record: Fact | Time | Atom, fields: Iterable[str]) -> dict[str, Any]:
    defaults = record._field_defaults
    return {field: value for field in fields if (value := getattr(record, field)) != defaults[field]}


def _add_edge(
    graph: "nx.MultiDiGraph[str]", key: int, subject: str, relation: str, object: str | None, data: Any
) -> None:
    if object is None:
        data["no_object"] = True
    graph.add_edge(subject, subject if object is None else object, key, relation=relation, **data)


def load_networkx(story: "Story", graph: "nx.Graph[Any]", relation: str) -> None:
    """Fill an empty story with the edges of any NetworkX graph; see `Story.from_networkx`."""
    if _OWN in graph.graph and isinstance(graph.graph.get("rules"), list):
        _restore(story, graph)
        return
    from kg.rdf.axioms import apply_axioms

    names = {node: str(node) for node in graph}
    if len(set(names.values())) < len(names):
        raise StoryKGError("two nodes of the graph read the same as text, as 1 and '1' do; rename one")
    story.facts += [
        Fact(names[subject], _relation(data, relation, key), names[object], sentence=number)
        for number, (subject, object, key, data) in enumerate(_keyed_edges(graph), 1)
    ]
    story.sentences.update(dict.fromkeys(range(1, len(story.facts) + 1), ""))
    apply_axioms(story, story.facts)
    if not graph.is_directed():
        story.rules += map(symmetric, dict.fromkeys(fact.relation for fact in story.facts))


def _keyed_edges(graph: Any) -> Iterable[tuple[Any, Any, Any, dict[str, Any]]]:
    if graph.is_multigraph():
        yield from graph.edges(keys=True, data=True)
    else:
        yield from ((subject, object, None, data) for subject, object, data in graph.edges(data=True))


def _relation(data: dict[str, Any], attribute: str, key: object) -> str:
    return str(data.get(attribute, key if isinstance(key, str) else DEFAULT_RELATION))


def _restore(story: "Story", graph: "nx.Graph[Any]") -> None:
    """Undo `to_networkx`. Edges that were added since, which have no sentence, are told last."""
    story.id = graph.graph["story"]
    story.sentences.update(graph.graph["sentences"])
    story.rules += graph.graph["rules"]
    story.unread += graph.graph["unread"]
    story.sorts.update((name, data["sort"]) for name, data in graph.nodes(data=True) if "sort" in data)
    added = []
    told: list[tuple[int, Fact]] = []
    for subject, object, key, data in _keyed_edges(graph):
        if not data.get("inferred"):
            fact = Fact(
                str(subject),
                _relation(data, "relation", key),
                None if data.get("no_object") else str(object),
                time=Time(**{field: data[field] for field in Time._fields if field in data}),
                **{field: data[field] for field in _DETAILS if field in data},
            )
            if "sentence" in data and isinstance(key, int):
                told.append((key, fact))
            else:
                added.append(fact)
    told.sort(key=lambda pair: pair[0])
    indices: dict[int | None, int] = {key: index for index, (key, _) in enumerate(told)}
    story.facts += [
        fact._replace(time=fact.time._replace(before=indices.get(fact.time.before))) for _, fact in told
    ]
    latest = max((fact.time.clock for fact in story.facts), default=0.0)
    for fact in added:
        story.tell(fact._replace(time=Time(latest)) if fact.time == Time() else fact)


def write_graphml(graphs: Sequence[tuple[str, "nx.MultiDiGraph[str]"]], out: IO[bytes]) -> None:
    """Write graphs from `to_networkx`, each under its own key, as one GraphML graph.

    GraphML holds only numbers and text, so other values are written as JSON. If there are several
    graphs, node ids start with the key; `label` is always the plain name.
    """
    whole: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    edges = 0
    for key, graph in graphs:
        prefix = f"{key}/" if len(graphs) > 1 else ""
        story = graph.graph["story"]
        whole.graph.update({prefix + name: _scalar(value) for name, value in graph.graph.items()})
        for name, data in graph.nodes(data=True):
            whole.add_node(prefix + name, label=name, story=story, **data)
        for subject, object, index, data in graph.edges(keys=True, data=True):
            values = {name: _scalar(value) for name, value in data.items()}
            whole.add_edge(prefix + subject, prefix + object, edges + index, order=index, **values)
        edges += graph.number_of_edges()
    nx.write_graphml_xml(whole, out, infer_numeric_types=True, named_key_ids=False)


def _scalar(value: object) -> object:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        value = [item._asdict() if isinstance(item, Rule | Unread) else item for item in value]
    return json.dumps(value, ensure_ascii=False, default=sorted)
