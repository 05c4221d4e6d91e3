"""Clocks and formats that the benchmarks share."""

import gc
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

STORYKG = str(Path(sys.executable).with_name("storykg"))


class Setup(NamedTuple):
    seed: int
    data: Path
    largest: int
    plot: Path | None

    @property
    def sizes(self):
        return [self.largest // 100, self.largest // 10, self.largest]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(work, repeats=1):
    """The least time that the work takes, and its result. Nobody is charged for garbage collection."""
    best = float("inf")
    for _ in range(repeats):
        gc.collect()
        gc.disable()
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        gc.enable()
    return best, result


# A child's peak memory starts at its parent's, so a small process stands between.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


def run(*command, repeats=1):
    """The quickest of some runs of a whole process."""
    runs = []
    for _ in range(repeats):
        watched = [sys.executable, "-c", _STOPWATCH, *map(str, command)]
        done = subprocess.run(watched, check=True, capture_output=True, text=True)
        seconds, kilobytes = map(float, done.stderr.split())
        runs.append(Run(seconds, kilobytes / 1024, done.stdout))
    return min(runs)


def rate(count, seconds):
    """A rate to three figures."""
    return f"{float(f'{count / seconds:.3g}'):,.0f}/s"
