"""Map a function over a stream, in this process or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from typing import TypeVar

from kg.errors import StoryKGError

Item = TypeVar("Item")
Result = TypeVar("Result")


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Like `map`, with the same results in the same order, however the work is spread.

    Only a few items for each worker are in flight, so memory does not grow with their number. Work lost
    with a worker is done again on another.

    Args:
        workers: Start a cluster of this many processes on this machine, on loopback only.
        scheduler: Use the Dask scheduler at this address. Its workers need storykg installed.

    Raises:
        StoryKGError: If Dask is not installed, or the cluster cannot be reached or fails.

    >>> list(ordered_map(len, ["den", "yard"]))
    [3, 4]
    """
    if workers is None and scheduler is None:
        return map(function, items)
    if workers is not None and scheduler is not None:
        raise StoryKGError("give --workers or --scheduler, not both")
    if find_spec("distributed") is None:
        raise StoryKGError(
            '--workers and --scheduler need Dask: pip install ".[cluster]" in the storykg folder'
        )
    from kg.corpora.dask_map import dask_map

    return dask_map(function, items, workers, scheduler)
