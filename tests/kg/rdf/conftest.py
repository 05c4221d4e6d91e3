import select
import socket
from types import SimpleNamespace

import pytest

from kg import Atom, Fact, Rule, Story, Time
from kg.graph import Unread
from kg.rdf import export, read_stories

SUFFIX = {"turtle": ".ttl", "nt": ".nt", "json-ld": ".jsonld", "xml": ".rdf"}


@pytest.fixture(params=SUFFIX)
def format(request):
    return request.param


@pytest.fixture
def suffix(format):
    return SUFFIX[format]


@pytest.fixture
def round_trip(format, suffix):
    def there_and_back(story, **options):
        (back,) = read_stories(export(story, format, **options).encode(), f"story{suffix}")
        return back

    return there_and_back


@pytest.fixture
def load():
    """Read Turtle, with the usual prefixes on the first line."""
    prefixes = {
        "": "urn:example:",
        "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
        "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
        "owl": "http://www.w3.org/2002/07/owl#",
        "xsd": "http://www.w3.org/2001/XMLSchema#",
    }
    header = "".join(f"@prefix {prefix}: <{iri}> . " for prefix, iri in prefixes.items())
    return lambda turtle: read_stories((header + turtle).encode(), "graph.ttl")[0]


@pytest.fixture
def contents():
    return lambda story: (story.id, story.sentences, story.facts, story.rules, story.unread, story.sorts)


@pytest.fixture
def full_story():
    """A story that uses every field of `Fact`, `Time`, `Rule` and `Unread`."""
    story = Story("tale 1")
    story.sorts["Kit"] = "thing"
    story.sentences.update(
        {
            1: "On Monday Ola went to the living room, as she was cold.",
            2: "Before that she borrowed the key from Kit.",
            3: "Kit is in the den, the yard or the shed.",
            4: "Ola gave Kit three coins.",
            5: "The key is not red.",
            7: "Wolves that cannot swim fear whoever feeds them.",
            8: 'Ola "dreamt" <of> & \\ nothing.\r\n\tTruly.',
            9: "Bo left.",
            10: "The den is north of the yard.",
        }
    )
    monday = Time(1440.0, 1440.0, "on Monday")
    later = Time(2000.5)
    story.add(
        [
            Fact("Ola", "in", "living room", "go", "Ola", verb="go", reason="cold", time=monday, sentence=1),
            Fact(
                "key",
                "in",
                "Ola",
                "take",
                "Ola",
                "Kit",
                "borrow",
                context=(1,),
                time=Time(before=0),
                sentence=2,
            ),
            Fact("Kit", "in", "den", options=("yard", "shed"), time=later, sentence=3),
            Fact(
                "coin", "in", "Kit", "give", "Ola", "Ola", amount=3, guess="they met", time=later, sentence=4
            ),
            Fact("key", "is", "red", negated=True, time=later, sentence=5),
            Fact("Bo", "in", None, "go", "Bo", time=later, sentence=9),
            Fact("den", "north of", "yard", amount=0, time=later, sentence=10),
            Rule(
                (Atom(0, "is a", "wolf"), Atom(0, "can swim", None, True), Atom(1, "feed", 0)),
                Atom(0, "fear", 1),
                name="fear of feeders",
                guess="them is the wolves",
                context=(1, 3),
                sentence=7,
            ),
        ]
    )
    story.unread.append(Unread(8, "stopped at dreamt", frozenset({"Ola", "key"})))
    return story


@pytest.fixture
def listener():
    """A port of the test's own on loopback, which tells whether anything connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield SimpleNamespace(
            address=f"http://127.0.0.1:{server.getsockname()[1]}/",
            was_called=lambda: bool(select.select([server], [], [], 0)[0]),
        )
