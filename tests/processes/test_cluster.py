import os
import subprocess
import threading
from functools import partial

import psutil
import pytest
from distributed import LocalCluster

from encoders import GridproofError, InputError, check, count, estimate, load_plugin
from encoders.processes.job import Job
from encoders.processes.runner import run_in_order, run_one
from encoders.rules import registry
from tests.support import EMPTY_9X9, EXAMPLES, GRIDPROOF, wait_for

pytestmark = pytest.mark.slow

KILL_THE_DASK_WORKER = partial(exec, "import os; os.kill(os.getppid(), 9); pow(3, 10**10)")


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"allowed_failures": 0, "dashboard": False},
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(workers=1) as started:
        yield started


def test_one_puzzle_is_shared_out_on_a_cluster(cluster):
    address, tiles = cluster.scheduler_address, EXAMPLES / "tile-mover-4x4.toml"
    assert check(tiles, cluster=address).verdict == "unique"
    assert check(EXAMPLES / "classic.txt", cluster=address).verdict == "unique"
    assert check(tiles, over="routes", cluster=address).verdict == "multiple"
    assert count("size = 4", cluster=address).count == 288
    assert (
        estimate("size = 4", samples=30, cluster=address).estimate
        == estimate("size = 4", samples=30).estimate
    )


def test_a_worker_keeps_no_solver_open_after_a_failed_search(cluster, tmp_path):
    address, plugin = cluster.scheduler_address, tmp_path / "peak.py"
    plugin.write_text((EXAMPLES / "peak.py").read_text().replace("peak > max(others)", "peak / 0"))
    puzzle = 'size = 4\n[[rules]]\nkind = "peak"\ncells = "r1c1 r1c2"\n[[rules]]\nkind = "shading"'
    load_plugin(plugin)
    try:
        with pytest.raises(GridproofError, match="ZeroDivisionError"):
            check(puzzle, solver="glucose4", cluster=address)
    finally:
        registry.use_only_plugins({})
    assert run_one(Job(threading.active_count), address) == 1  # An open solver has a thread.


def test_a_killed_client_stops_its_solver(cluster, tmp_path):
    address = cluster.scheduler_address
    solver = psutil.Process(run_one(Job(os.getpid), address))
    idle_seconds = solver.cpu_times().user
    collection = tmp_path / "two.txt"  # Each is one endless job. A single count would be many short ones.
    collection.write_text(f"1{EMPTY_9X9[1:]}\n2{EMPTY_9X9[1:]}\n")
    with subprocess.Popen([*GRIDPROOF, "count", collection, "--cluster", address]) as client:
        try:
            wait_for(lambda: solver.cpu_times().user > idle_seconds + 0.5)
        finally:
            client.kill()
    wait_for(lambda: not solver.is_running())


def test_a_job_that_keeps_killing_workers_does_not_end_the_run(cluster):
    jobs = [Job(KILL_THE_DASK_WORKER), Job(partial(abs, -1)), Job(partial(abs, -2))]
    outcomes = run_in_order(enumerate(jobs), cluster=cluster.scheduler_address)
    killer, *bystanders = (outcome for _, outcome in outcomes)
    assert "kept dying" in killer.reason
    assert bystanders == [1, 2]


def test_a_cluster_with_no_workers_says_so(monkeypatch):
    monkeypatch.setattr("encoders.processes.cluster._CONNECT_SECONDS", 2)
    with local_cluster(workers=0) as empty:
        with pytest.raises(InputError, match="has no workers"):
            run_one(Job(os.getpid), empty.scheduler_address)
        with pytest.raises(InputError, match="has no workers"):  # And not that time ran out.
            check(EMPTY_9X9, cluster=empty.scheduler_address, timeout=0.5)
