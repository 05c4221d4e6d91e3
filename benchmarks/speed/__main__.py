"""Run the speed benchmarks, and print each result as a row of a Markdown table."""

import argparse
import compileall
import os
import platform
import secrets
from pathlib import Path

from benchmarks.speed import corpora, graphs, interfaces, long_stories
from benchmarks.speed.measuring import Setup

BENCHMARKS = {
    "babi": corpora.babi,
    "stepgame": corpora.stepgame,
    "reach": graphs.reachability,
    "turtle": graphs.turtle,
    "growth": long_stories.growth,
    "prose": long_stories.prose,
    "live": long_stories.live,
    "start": interfaces.start_up,
    "single": interfaces.one_at_a_time,
    "dashboard": interfaces.dashboard,
    "cluster": interfaces.cluster,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default all")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="by default a fresh one")
    parser.add_argument("--data", type=Path, default=Path(os.environ.get("STORYKG_DATA", "../shared/data")))
    parser.add_argument("--largest", type=int, default=10**6, help="the most edges, sentences or questions")
    parser.add_argument("--plot", type=Path, help="where `growth` saves its plot")
    arguments = parser.parse_args()
    setup = Setup(arguments.seed, arguments.data, arguments.largest, arguments.plot)
    # An installed package has its bytecode, and a checkout may not.
    for package in ("kg", "tpr", "ui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}, seed {setup.seed}\n")
    print("| Work | storykg | Peers | Ratio |\n|---|---|---|---|")
    for name in arguments.names or BENCHMARKS:
        for row in BENCHMARKS[name](setup):
            print(f"| {' | '.join(row)} |", flush=True)


main()
