"""The symbolic engine: the primitives by search on NetworkX graphs."""

from kg.search.engine import GraphEngine, end_state

__all__ = ["GraphEngine", "end_state"]
