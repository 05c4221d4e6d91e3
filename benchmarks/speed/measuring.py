"""Clocks and formats that the benchmarks share."""

import gc
import os
import subprocess
import sys
import tempfile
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
    cpu: float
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


def run(*command, repeats=1):
    """The quickest of some runs of a whole process."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as output:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                raise subprocess.CalledProcessError(process.returncode, command)
            output.seek(0)
            runs.append(Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read()))
    return min(runs)


def rate(count, seconds):
    """A rate to three figures."""
    return f"{float(f'{count / seconds:.3g}'):,.0f}/s"
