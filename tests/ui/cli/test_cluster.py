import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from kg import StoryKGError
from kg.corpora import Source, check_lexicon, ordered_map
from kg.corpora.dask_map import MOST_ITEMS_A_TASK, TASKS_PER_THREAD
from tpr.scoring import OUTCOMES, Options, score_batches

LOOPBACK = "127.0.0.1"


def corpus(stories):
    """Stories with some wrong labels, and one malformed."""
    told = [
        f"1 Ola went to room {n}.\n2 Ola took the pen.\n3 Where is the pen?\troom {n + (n % 7 == 0)}\t1 2\n"
        for n in range(stories)
    ]
    told[stories // 2] += "No number.\n"
    return "".join(told)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler on loopback: its address, a client, and a function that starts a worker process."""
    distributed = pytest.importorskip("distributed")
    options = [
        "--host",
        LOOPBACK,
        "--dashboard-address",
        f"{LOOPBACK}:0",
        "--no-dashboard",
        "--no-nanny",
        "--nthreads",
        "1",
    ]
    processes = []
    with (
        distributed.LocalCluster(n_workers=0, host=LOOPBACK, dashboard_address=f"{LOOPBACK}:0") as scheduler,
        distributed.Client(scheduler, set_as_default=False) as client,
    ):
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *options]
        try:
            for _ in range(2):
                processes.append(
                    subprocess.Popen(
                        command, stderr=subprocess.DEVNULL, cwd=tmp_path_factory.mktemp("worker")
                    )
                )
            client.wait_for_workers(2, timeout=60)
            yield address, client, processes
        finally:
            for process in processes:
                process.kill()
                process.wait()


@pytest.fixture(autouse=True)
def many_parts(monkeypatch):
    monkeypatch.setattr("kg.corpora.source.BLOCK_BYTES", 1000)


@pytest.mark.parametrize("command", [["eval"], ["eval", "--json"], ["audit", "-o", "copies"]])
def test_a_scheduler_gives_the_serial_output(storykg, write, cluster, command):
    write("tales.txt", corpus(150))
    outcomes = []
    for options in ([], ["--scheduler", cluster[0]]):
        write("copies/tales.txt", "")
        outcomes.append(
            (storykg(*command, "tales.txt", "lost.txt", *options), Path("copies/tales.txt").read_text())
        )
    assert outcomes[0] == outcomes[1]
    assert "line 229: this line has no sentence number" in outcomes[1][0].err


def test_items_are_taken_only_as_needed_and_a_fault_comes_after_them(cluster):
    taken = []

    def items():
        for number in range(200):
            taken.append(number)
            yield "x" * number
        raise StoryKGError("no more")

    results = ordered_map(len, items(), scheduler=cluster[0])
    for number in range(200):
        assert next(results) == number
        assert len(taken) <= number + 2 * TASKS_PER_THREAD * MOST_ITEMS_A_TASK
    with pytest.raises(StoryKGError, match="no more"):
        next(results)


def test_a_fault_in_the_work_comes_after_the_results_before_it(cluster):
    results = ordered_map(check_lexicon, [None] * 70 + ["no such file"] + [None] * 9, scheduler=cluster[0])
    assert [next(results) for _ in range(70)] == [None] * 70
    with pytest.raises(StoryKGError, match="cannot read the lexicon"):
        next(results)


def test_killing_a_worker_midway_changes_nothing(cluster):
    address, client, processes = cluster
    files = [Source("tales.txt", corpus(300).encode())]
    run = partial(score_batches, files, keep=OUTCOMES)
    verdicts = []
    for number, batch in enumerate(run(Options(scheduler=address))):
        verdicts += batch.verdicts
        if number == 10:
            assert len(client.nthreads()) == 2
            processes[0].kill()
    assert len(client.nthreads()) == 1
    assert len(verdicts) == 299
    assert verdicts == [verdict for batch in run() for verdict in batch.verdicts]


@pytest.mark.parametrize("command", [["export", "tales.txt"], ["generate", "--stories", "300"]])
def test_export_and_generate_give_the_serial_output(storykg, write, cluster, command):
    write("tales.txt", corpus(60))
    serial = storykg(*command)
    assert len(serial.out) > 10_000
    assert storykg(*command, "--scheduler", cluster[0]) == serial


def test_local_workers_give_the_serial_output(storykg, write, program):
    pytest.importorskip("distributed")
    write("tales.txt", corpus(50))
    spread = subprocess.run(
        [*program, "eval", "--json", "tales.txt", "--workers", "2"], capture_output=True, text=True
    )
    assert (spread.returncode, spread.stdout, spread.stderr) == storykg("eval", "--json", "tales.txt")


def test_a_local_cluster_listens_on_loopback_only_and_serves_no_web_page():
    psutil = pytest.importorskip("psutil")
    me = psutil.Process()

    def listening():
        held = [each for process in (me, *me.children()) for each in process.net_connections()]
        return {each.laddr for each in held if each.status == "LISTEN"}

    before = listening()
    for _ in ordered_map(len, ["den"], workers=1):
        opened = listening() - before
    assert [address.ip for address in opened] == [LOOPBACK] * 3  # The scheduler, the worker and its nanny.


def test_a_missing_extra_is_named(storykg, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = storykg("eval", write("tales.txt", corpus(2)), "--workers", "2")
    assert outcome.status == 2
    assert 'pip install ".[cluster]"' in outcome.err


def test_a_scheduler_that_does_not_answer_is_named(storykg, write, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("kg.corpora.dask_map.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{deaf.getsockname()[1]}"
        outcome = storykg("eval", write("tales.txt", corpus(2)), "--scheduler", address)
    assert outcome.status == 2
    assert f"cannot reach a Dask scheduler at {address}" in outcome.err
