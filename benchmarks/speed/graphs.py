"""Large graphs: reachability beside NetworkX and pyoxigraph, and loading Turtle beside rdflib."""

import random
import sys
import tempfile
from pathlib import Path

import networkx as nx
import pyoxigraph as ox

from benchmarks.speed.measuring import STORYKG, rate, run, timed
from kg import Story
from tpr import Reasoner

BATCH = 10_000
_HEADER = "@prefix : <urn:x:> .\n:partOf a <http://www.w3.org/2002/07/owl#TransitiveProperty> .\n"


def forest(edges, rng):
    """Twelve levels of equal size, each node with one parent on the level above."""
    level = edges // 12
    return [
        (node, (node // level - 1) * level + rng.randrange(level)) for node in range(level, level + edges)
    ]


def dag(edges, rng):
    """Each node has two random earlier parents."""
    return [(node, rng.randrange(node)) for node in range(1, edges // 2 + 1) for _ in range(2)]


def _turtle(pairs):
    return _HEADER + "".join(f":n{child} :partOf :n{parent} .\n" for child, parent in pairs)


def reachability(setup):
    rng = random.Random(setup.seed)
    for shape in (forest, dag):
        for edges in setup.sizes:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "graph.ttl")
                path.write_text(_turtle(pairs := shape(edges, rng)))
                yield from _cells(f"{shape.__name__}, {edges:,} edges", path, pairs, rng)


def _cells(name, path, pairs, rng):
    """Graphs are loaded and indexed beforehand. Half of the yes/no questions have a real ancestor."""
    graph = nx.DiGraph((f":n{child}", f":n{parent}") for child, parent in pairs)
    store = ox.Store()
    store.bulk_load(path=path, format=ox.RdfFormat.TURTLE)
    story = Story.from_rdf(path)
    alone, checked = Reasoner(story, engine="tpr"), Reasoner(story)
    nodes = list(graph)
    starts = rng.choices(nodes, k=BATCH)
    goals = [_above(graph, start, rng) if rng.random() < 0.5 else rng.choice(nodes) for start in starts]
    asked = list(zip(starts, goals, strict=True))

    def select(query):
        return store.query(query, prefixes={"": "urn:x:"})

    def oxigraph_connects():
        values = " ".join(f"({start} {goal})" for start, goal in asked)
        query = f"SELECT * {{ VALUES (?a ?b) {{ {values} }} FILTER EXISTS {{ ?a :partOf+ ?b }} }}"
        return sum(1 for _ in select(query))

    def oxigraph_ancestors():
        return sum(
            1
            for _ in select(
                f"SELECT ?a ?b {{ VALUES ?a {{ {' '.join(starts)} }} LATERAL {{ ?a :partOf+ ?b }} }}"
            )
        )

    cells = {
        "yes/no": (
            [(start, ":partOf", goal) for start, goal in asked],
            lambda: sum(start != goal and nx.has_path(graph, start, goal) for start, goal in asked),
            oxigraph_connects,
        ),
        "all ancestors": (
            [(start, ":partOf", None) for start in starts],
            lambda: sum(len(nx.descendants(graph, start)) for start in starts),
            oxigraph_ancestors,
        ),
    }
    for question, (patterns, networkx, oxigraph) in cells.items():
        for reasoner in (alone, checked):
            reasoner.query(*patterns[0])
        ours, found = timed(lambda patterns=patterns: alone.query_many(patterns).counts.sum(), repeats=3)
        both, agreed = timed(lambda patterns=patterns: checked.query_many(patterns).checked)
        repeats = 3 if ours < 0.05 else 1
        (first, by_networkx), (second, by_oxigraph) = timed(networkx, repeats), timed(oxigraph, repeats)
        assert agreed and found == by_networkx == by_oxigraph, (found, by_networkx, by_oxigraph)
        yield (
            f"Reachability, {name}, {question}",
            f"{rate(BATCH, ours)}; cross-checked {rate(BATCH, both)}",
            f"NetworkX {rate(BATCH, first)}, pyoxigraph {rate(BATCH, second)}",
            f"{min(first, second) / ours:.1f}",
        )


def _above(graph, node, rng):
    for _ in range(rng.randint(1, 12)):
        node = rng.choice(list(graph[node]) or [node])
    return node


def turtle(setup):
    pairs = forest(setup.largest, random.Random(setup.seed))
    child, parent = pairs[-1]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.ttl")
        path.write_text(_turtle(pairs))
        ours = run(STORYKG, "query", path, "-q", f":n{child} :partOf :n{parent}", "--json")
        ask = f"ASK {{ <urn:x:n{child}> <urn:x:partOf>+ <urn:x:n{parent}> }}"
        script = "import rdflib, sys; print(rdflib.Graph().parse(sys.argv[1]).query(sys.argv[2]).askAnswer)"
        theirs = run(sys.executable, "-c", script, path, ask)
    assert '"yes"' in ours.output and "True" in theirs.output
    yield (
        f"Turtle of {len(pairs):,} triples, file to first checked answer",
        f"{ours.seconds:.1f} s, {ours.megabytes:.0f} MB",
        f"rdflib {theirs.seconds:.1f} s, {theirs.megabytes:.0f} MB",
        f"{theirs.seconds / ours.seconds:.1f}",
    )
