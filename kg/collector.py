"""Keep Python's search for reference cycles out of work that makes millions of objects and few cycles."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final, TypeVar

Item = TypeVar("Item")

_MANY_OBJECTS: Final = 100_000
_MANY_SEARCHES: Final = 20
_ITEMS_AT_ONCE: Final = 1000


@contextmanager
def without_collection() -> Iterator[None]:
    """Pause the search, which would otherwise double the time of a large load or batch."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            young, searches, _ = gc.get_count()
            if young > _MANY_OBJECTS or searches > _MANY_SEARCHES:
                make_old()
            gc.enable()


def make_old() -> None:
    """Make all objects old at once; else each generation would search them in turn."""
    if not gc.get_freeze_count():  # Whoever froze some objects wants them to stay so.
        gc.freeze()
        gc.unfreeze()


def in_stretches(work: Callable[[Sequence[Item]], None], items: Sequence[Item]) -> None:
    """Do long work a stretch at a time, searching only the objects that each stretch made.

    So its garbage is freed as it goes, and what it keeps is searched once, while still in the cache.
    """
    if len(items) <= _ITEMS_AT_ONCE:
        work(items)
        return
    with without_collection():
        for start in range(0, len(items), _ITEMS_AT_ONCE):
            work(items[start : start + _ITEMS_AT_ONCE])
            gc.collect(0)
