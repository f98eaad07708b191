import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from encoders.backends.one_shot import split_command
from encoders.processes.job import Job, Stopped
from encoders.processes.runner import run_in_order, run_one
from tests.support import ROOT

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
