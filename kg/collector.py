"""Keep Python's search for reference cycles out of work that makes millions of objects and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

_MANY_OBJECTS: Final = 100_000


@contextmanager
def without_collection() -> Iterator[None]:
    """Pause the search, which would otherwise double the time of a large load or batch."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            if gc.get_count()[0] > _MANY_OBJECTS and not gc.get_freeze_count():
                # This makes the new objects old at once; else each generation would search them in turn.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
