"""The part of `ordered_map` that needs Dask."""

import gc
import logging
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from multiprocessing import resource_tracker
from typing import Any, Final

import dask
import distributed

from kg.errors import StoryKGError

TASKS_PER_THREAD: Final = 3
MOST_ITEMS_A_TASK: Final = 6
CONNECT_SECONDS: Final = 10
WAIT_FOR_WORKER_SECONDS: Final = 60

_LOOPBACK: Final = "127.0.0.1"
_LOCAL_SETTINGS: Final = {
    "logging.distributed": "critical",
    # These wake every few milliseconds to feed a dashboard.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.tick.interval": "1s",
    # A long story may keep a worker too busy to send its heartbeat.
    "distributed.scheduler.worker-ttl": None,
    # With this set, each batch would hand its memory back to the system and ask for it again.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}


class _NoWebServer:
    """Dask serves HTTP even with its dashboard off."""

    def start_http_server(self, *_: object, **__: object) -> None:
        pass


class _Scheduler(_NoWebServer, distributed.Scheduler):  # type: ignore[misc]
    pass


class _Worker(_NoWebServer, distributed.Worker):  # type: ignore[misc]
    def __init__(self, *arguments: Any, gc_thresholds: tuple[int, ...], **options: Any) -> None:
        super().__init__(*arguments, **options)
        gc.set_threshold(*gc_thresholds)


class _Task:
    """Hides some items from Dask, which would search their tuples and lists for tasks of its own."""

    def __init__(self, function: Callable[[Any], Any], items: list[Any]) -> None:
        self.function = function
        self.items = items

    def run(self) -> tuple[list[Any], StoryKGError | None]:
        return _until_fault(map(self.function, self.items))


def _until_fault(values: Iterable[Any]) -> tuple[list[Any], StoryKGError | None]:
    """The values, and any fault that ended them. As in a serial run, what came before it is delivered."""
    before = []
    try:
        for value in values:
            before.append(value)
    except StoryKGError as fault:
        return before, fault
    return before, None


def dask_map(
    function: Callable[[Any], Any], items: Iterable[Any], workers: int | None, scheduler: str | None
) -> Iterator[Any]:
    """See `ordered_map`."""
    with _connect(workers, scheduler) as client:
        window = TASKS_PER_THREAD * sum(client.nthreads().values())
        running: deque[Any] = deque()
        remaining = iter(items)
        for submitted in count():
            # Dask spends milliseconds on each task, so once a stream proves long they are made larger.
            some, fault = _until_fault(islice(remaining, min(1 + submitted // window, MOST_ITEMS_A_TASK)))
            if some:
                with _cluster_faults():
                    running.append(client.submit(_Task(function, some).run, pure=False))
            if fault is not None or not some:
                break
            if len(running) >= window:
                yield from _results(client, running.popleft())
        while running:
            yield from _results(client, running.popleft())
        if fault is not None:
            raise fault


@contextmanager
def _connect(workers: int | None, scheduler: str | None) -> Iterator[Any]:
    with ExitStack() as stack:
        logger = logging.getLogger("distributed")
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        try:
            where = scheduler if workers is None else _local_cluster(stack, workers)
            client = stack.enter_context(
                distributed.Client(where, timeout=CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError, RuntimeError) as error:
            cause = (
                f"cannot reach a Dask scheduler at {scheduler}" if scheduler else "cannot start the workers"
            )
            raise StoryKGError(f"{cause}: {error}") from None
        with _cluster_faults():
            client.wait_for_workers(workers or 1, WAIT_FOR_WORKER_SECONDS)
        yield client


def _local_cluster(stack: ExitStack, workers: int) -> Any:
    stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
    worker = {
        "host": _LOOPBACK,
        "nthreads": 1,
        "memory_limit": 0,
        "silence_logs": logging.CRITICAL,
        "worker_class": _Worker,
        "gc_thresholds": gc.get_threshold(),
    }
    with _interrupts_held():
        cluster = distributed.SpecCluster(
            scheduler={"cls": _Scheduler, "options": {"host": _LOOPBACK, "port": 0, "dashboard": False}},
            workers={number: {"cls": distributed.Nanny, "options": worker} for number in range(workers)},
            silence_logs=logging.CRITICAL,
        )
        return stack.enter_context(cluster)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C, since a half-started cluster cannot be closed. Its workers never hear one at all."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Started later, it would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _results(client: Any, future: Any) -> Iterator[Any]:
    results, fault = _result(client, future)
    yield from results
    if fault is not None:
        raise fault


def _result(client: Any, future: Any) -> Any:
    with _cluster_faults():
        while True:
            try:
                return future.result(timeout=WAIT_FOR_WORKER_SECONDS)
            except TimeoutError:
                if future.done():
                    raise
                client.wait_for_workers(1, WAIT_FOR_WORKER_SECONDS)


@contextmanager
def _cluster_faults() -> Iterator[None]:
    try:
        yield
    except distributed.KilledWorker:
        raise StoryKGError("one part of the work killed every worker that took it up") from None
    except TimeoutError:
        raise StoryKGError(f"the cluster has had no worker for {WAIT_FOR_WORKER_SECONDS} seconds") from None
    except (CancelledError, OSError, distributed.client.ClosedClientError):
        raise StoryKGError("the connection to the Dask scheduler was lost") from None
    except ImportError as error:
        raise StoryKGError(f"the cluster needs the same storykg installed: {error}") from None
