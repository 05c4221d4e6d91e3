"""Runs one SPARQL query, as a script: the engine cannot be interrupted, but a process can be ended.

Standard input is a line of JSON with the query and its limits, then the graph as Turtle. Standard output is
a line with the outcome, then the results or the cause. Nothing of storykg is imported, to start quickly.
"""

import faulthandler
import io
import json
import sys
from typing import Any

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Store


class _Results(io.BytesIO):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit

    def write(self, data: Any, /) -> int:
        if self.tell() > self._limit:
            raise MemoryError
        return super().write(data)


def _limit_resources(memory: int) -> None:
    """Cap the memory, and leave no descriptor to open a file or a connection with."""
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_DATA, memory),
            (resource.RLIMIT_NOFILE, 0),
            (resource.RLIMIT_CORE, 0),
        ):
            now = resource.getrlimit(kind)[0]
            limit = most if now == resource.RLIM_INFINITY else min(most, now)
            resource.setrlimit(kind, (limit, limit))


def _run(job: dict[str, Any]) -> tuple[str, bytes]:
    store = Store()
    store.load(sys.stdin.buffer, RdfFormat.TURTLE, lenient=True)
    _limit_resources(job["memory"])
    faulthandler.dump_traceback_later(job["seconds"], exit=True)
    options = {"prefixes": job["prefixes"], "base_iri": job["base"]}
    out = _Results(job["result_bytes"])
    try:
        if job["disarmed"] != job["query"]:
            Store().query(job["disarmed"], **options)
        results = store.query(job["query"], **options)
        if isinstance(results, QueryTriples):
            results.serialize(out, RdfFormat.N_TRIPLES)
            return "triples", out.getvalue()
        results.serialize(out, QueryResultsFormat.TSV)
    except SyntaxError as error:
        return "syntax", str(error).encode()
    except MemoryError:
        return "large", b""
    except (RuntimeError, OSError, ValueError) as error:
        return "failure", str(error).encode()
    return "solutions", out.getvalue()


if __name__ == "__main__":
    outcome, content = _run(json.loads(sys.stdin.buffer.readline()))
    sys.stdout.buffer.writelines([outcome.encode(), b"\n", content])
