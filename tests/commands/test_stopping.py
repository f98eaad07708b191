"""Long work stops when asked, invents nothing and leaves nothing behind."""

import json
import signal
import subprocess
import time

import psutil
import pytest

from tests.support import EMPTY_9X9, GRIDPROOF, run

STOPPABLE = [["--solver", "cadical195"], ["--solver", "auto"], ["--backend", "z3"]]


def busy_count(*options):
    """A count that will never end, once it is under way, and its workers."""
    process = subprocess.Popen(
        [*GRIDPROOF, "count", EMPTY_9X9, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    parent = psutil.Process(process.pid)
    while max(each.cpu_times().user for each in [parent, *parent.children()]) < 1:
        assert process.poll() is None
        time.sleep(0.05)
    return process, parent.children()


@pytest.mark.parametrize("options", STOPPABLE, ids=str)
def test_a_time_limit_gives_a_lower_bound(options):
    done = run("count", EMPTY_9X9, "--timeout", "0.5", "--json", *options)
    assert (done.returncode, json.loads(done.stdout)["exact"]) == (3, False)


@pytest.mark.parametrize("options", [*STOPPABLE, ["--timeout", "100"]], ids=str)
def test_ctrl_c(options):
    process, workers = busy_count(*options)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130
    assert not any(worker.is_running() for worker in workers)


def test_a_worker_does_not_outlive_a_killed_parent():
    process, workers = busy_count("--timeout", "100")
    process.kill()
    assert len(workers) == 1
    assert process.communicate(timeout=30) == ("", "")  # The worker holds standard error until it ends.
