import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from encoders.backends.programs import split_command
from encoders.processes.job import Job, Request, Stopped
from encoders.processes.pool import Pool
from encoders.processes.runner import run_in_order, run_one
from encoders.rules import registry
from tests.support import EXAMPLES, ROOT

HOLD_THE_INTERPRETER_LOCK = partial(pow, 3, 10**10)


def outcomes(jobs, workers=1):
    return [outcome for _, outcome in run_in_order(enumerate(jobs), workers)]


def test_a_worker_lives_for_many_jobs():
    [worker] = set(outcomes([Job(os.getpid)] * 5))
    assert worker != os.getpid()


def test_a_fresh_worker_runs_nothing_else():
    before, fresh, after = outcomes([Job(os.getpid), Job(os.getpid, fresh_worker=True), Job(os.getpid)])
    assert before == after != fresh


def test_results_keep_the_order_of_the_jobs():
    jobs = [Job(partial(time.sleep, 0.3)), *(Job(partial(abs, -number)) for number in range(500))]
    assert outcomes(jobs, workers=2) == [None, *range(500)]


def test_a_worker_that_dies_or_overruns_is_replaced():
    jobs = [Job(os.abort), Job(HOLD_THE_INTERPRETER_LOCK, 0.2), Job(partial(print, "noise"))]
    died, overran, fine = outcomes(jobs)
    assert isinstance(died, Stopped)
    assert (died.timed_out, overran.timed_out, fine) == (False, True, None)


def test_a_stopped_job_keeps_its_last_progress():
    counts_then_fails = partial(eval, "(6 // number for number in (3, 2, 0))")
    assert run_one(Job(counts_then_fails)).progress == 3


def test_macos_never_forks(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delattr(os, "fork")
    assert run_one(Job(os.getppid)) == os.getpid()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has both kinds of watcher")
@pytest.mark.parametrize("platform", ["linux", "darwin"])
@pytest.mark.parametrize("is_closed_early", [False, True])
def test_a_closed_lifeline_kills_a_busy_worker_and_its_outside_solver(platform, is_closed_early):
    lifeline, our_end = os.pipe()
    program = f"""
import subprocess, sys
from encoders.processes.lifeline import end_with_parent
subprocess.Popen(["sleep", "100"])
sys.platform = {platform!r}
end_with_parent({lifeline})
print(flush=True)
pow(3, 10**10)
"""
    if is_closed_early:
        os.close(our_end)
    worker = subprocess.Popen(
        [sys.executable, "-c", program],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        pass_fds=[lifeline],
        start_new_session=True,
    )
    os.close(lifeline)
    try:
        if not is_closed_early:
            worker.stdout.readline()
            os.close(our_end)
        worker.communicate(timeout=30)  # The outside solver holds the pipe until it ends.
    finally:
        worker.kill()
    assert worker.returncode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r'C:\bin\kissat.exe "C:\my files\a" {}', [r"C:\bin\kissat.exe", r"C:\my files\a", "{}"]),
        ("linux", r"my\ solver '#1' #2", ["my solver", "#1", "#2"]),
    ],
)
def test_a_command_line_is_split_as_its_system_would(monkeypatch, platform, command, words):
    monkeypatch.setattr(sys, "platform", platform)
    assert split_command(command) == words


def test_a_reply_that_was_not_read_never_reaches_the_next_job(monkeypatch):
    def run_out_of_memory(_):
        raise MemoryError

    with closing(Pool()) as pool:
        with monkeypatch.context() as patch:
            patch.setattr(pickle, "load", run_out_of_memory)
            with pytest.raises(MemoryError), pool.borrow(fresh=False) as worker:
                worker.run(Request.for_job(Job(partial(abs, -1))))
        with pool.borrow(fresh=False) as worker:
            assert worker.run(Request.for_job(Job(partial(abs, -2)))).outcome() == 2


def test_a_worker_knows_only_the_plugins_of_its_present_job():
    request = Request.for_job(Job(registry.plugin_kinds))
    lamps = {"lamps.py": (EXAMPLES / "lamps.py").read_text()}
    with closing(Pool()) as pool, pool.borrow(fresh=False) as worker:
        assert worker.run(request._replace(plugin_sources=lamps)).outcome() == ["lamps", "meter"]
        assert worker.run(request._replace(plugin_sources={})).outcome() == []
