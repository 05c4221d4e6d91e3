"""SPARQL over the triples of an export. A query reads those and nothing else."""

import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Final

from kg.errors import LimitExceeded, StoryKGError
from kg.rdf.exporting import Prepared, prepare_export, writable, write_export
from kg.rdf.solutions import Solutions
from kg.rdf.vocabulary import BASE, STANDARD_PREFIXES
from kg.rules import Atom
from kg.story import Story

TIME_LIMIT: Final = 30.0
"""Seconds for a query, once the graph is loaded."""
MAX_MEMORY: Final = 4 * 2**30
MAX_RESULT_BYTES: Final = 256 * 2**20

_REACHING_OUT = re.compile("service|from", re.IGNORECASE)
_NO_KEYWORDS = re.compile(
    r'''"""[^\0]*?"""|\'\'\'[^\0]*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^<>\s]*>|\#.*|[?$:]\w+'''
)
_REFUSED = re.compile(
    r"\b(SERVICE|FROM|LOAD|INSERT|DELETE|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b(?!:\s)", re.I
)


def sparql(
    story: Story, query: str, *, inferred: Iterable[Atom] = (), seconds: float = TIME_LIMIT
) -> Solutions:
    """Run a SELECT, ASK, CONSTRUCT or DESCRIBE query. The prefixes of the export need no declaring.

    >>> from kg import Fact
    >>> story = Story.from_facts([Fact("old pier", "south of", "inn")])
    >>> sparql(story, "SELECT ?x WHERE { ?x rel:south_of :inn }").rows
    [(':old_pier',)]

    Args:
        inferred: Further triples to query, from `Reasoner.inferred()`.

    Raises:
        StoryKGError: If the query is broken, or has SERVICE, FROM or an update.
        LimitExceeded: If it takes more than `seconds`, or too much memory.
    """
    return sparql_over([prepare_export(story, inferred=inferred)], query, seconds=seconds)


def sparql_over(stories: Iterable[Prepared], query: str, *, seconds: float = TIME_LIMIT) -> Solutions:
    """Run a query over a corpus, from `prepare_export`. The prefix `:` is that of its first story."""
    if not 0 < seconds <= 1e6:
        raise StoryKGError("the time limit must be above 0 and at most a million seconds")
    query = query.removeprefix("\ufeff")
    rest = iter(stories)
    first = next(rest, None)
    prefixes = writable(first.prefixes) if first else STANDARD_PREFIXES
    disarmed, spare = _disarm(query)
    job = {
        "query": query,
        "disarmed": disarmed,
        "prefixes": prefixes | {_swap(prefix, spare): iri for prefix, iri in prefixes.items()},
        "base": BASE,
        "seconds": seconds,
        "memory": MAX_MEMORY,
        "result_bytes": MAX_RESULT_BYTES,
    }
    message = io.BytesIO()
    message.write(json.dumps(job).encode() + b"\n")
    write_export(chain([first] if first else [], rest), message)
    script = Path(__file__).with_name("sparql_process.py")
    process = subprocess.run([sys.executable, "-P", script], input=message.getvalue(), capture_output=True)
    outcome, _, content = process.stdout.partition(b"\n")
    if outcome in (b"solutions", b"triples") and process.returncode == 0:
        return Solutions(content, prefixes, triples=outcome == b"triples")
    if outcome == b"syntax":
        raise _syntax_error(query, content.decode())
    if outcome == b"failure":
        raise StoryKGError(f"the query failed: {content.decode()}")
    if outcome == b"large":
        raise LimitExceeded(f"the results take more than {MAX_RESULT_BYTES >> 20} MB; add a LIMIT")
    if b"Timeout" in process.stderr:
        raise LimitExceeded(f"the query ran past its time limit of {seconds:g} s")
    if process.returncode == 1:
        raise StoryKGError(f"the query failed: {process.stderr.decode(errors='replace').splitlines()[-1]}")
    raise LimitExceeded(f"the query is nested too deeply, or needs more than {MAX_MEMORY >> 30} GB of memory")


def _disarm(query: str) -> tuple[str, str]:
    """The query with a letter of every "service" and "from" changed, in names and strings too.

    It parses only if the query has neither keyword, so the engine's own parser decides, and no way of
    writing one gets past. Also gives the new letter, which is one that the query does not use.
    """
    used = set(query)
    spare = next(letter for letter in map(chr, range(0x4E00, 0xD7A4)) if letter not in used)
    return _swap(query, spare), spare


def _swap(text: str, spare: str) -> str:
    return _REACHING_OUT.sub(lambda match: match[0][0] + spare + match[0][2:], text)


def _syntax_error(query: str, message: str) -> StoryKGError:
    bare = _NO_KEYWORDS.sub(lambda match: re.sub(".", " ", match[0]), query)
    if refused := _REFUSED.search(bare):
        word = refused[1].upper()
        why = "a query reads only the given graph" if word in ("SERVICE", "FROM") else "updates are not run"
        return StoryKGError(
            f"{word} is refused: {why}", source="query", line=bare.count("\n", 0, refused.start()) + 1
        )
    place = re.match(r"error at (\d+):(\d+): (?:expected )?(?:one of )?(.*)", message, re.DOTALL)
    if place is None:
        return StoryKGError(f"broken SPARQL: {message[:200]}", source="query")
    line, column = int(place[1]), int(place[2])
    text = query.split("\n")[line - 1]
    # Among the tokens that it expected, the parser lists its other complaints as sentences.
    complaint = re.search(r"(?:^|, )([A-Z][a-z]+ [A-Za-z][^,\[]+)", place[3])
    read = text[max(column - 31, 0) : column + 9].strip()
    if complaint:
        cause = f"{complaint[1][0].lower()}{complaint[1][1:].strip()}, near {read!r}"
    elif bare.count("{") != bare.count("}") or bare.count("(") != bare.count(")"):
        cause = f"the brackets do not match, near {read!r}"
    else:
        cause = f"unexpected text near {read!r} (column {column})" if read else "the query ends early"
    return StoryKGError(f"broken SPARQL: {cause}", source="query", line=line)
