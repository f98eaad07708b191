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
from tests.support import EXAMPLES, ROOT, wait_for

HOLD_THE_INTERPRETER_LOCK = partial(pow, 3, 10**10)


def outcomes(jobs, workers=1):
    return [outcome for _, outcome in run_in_order(enumerate(jobs), workers)]


def submit(pool, call):
    return pool.submit(Request.for_job(Job(call)))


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

    with closing(Pool(1)) as pool:
        with monkeypatch.context() as patch:
            patch.setattr(pickle, "load", run_out_of_memory)
            with pytest.raises(MemoryError):
                submit(pool, partial(abs, -1)).result()
        assert submit(pool, partial(abs, -2)).result().outcome() == 2


def test_a_worker_knows_only_the_plugins_of_its_present_job():
    request = Request.for_job(Job(registry.plugin_kinds))
    lamps = {"lamps.py": (EXAMPLES / "lamps.py").read_text()}
    with closing(Pool(1)) as pool:
        assert pool.submit(request._replace(plugin_sources=lamps)).result().outcome() == ["lamps", "meter"]
        assert pool.submit(request._replace(plugin_sources={})).result().outcome() == []


def test_a_cancelled_job_stops_or_never_starts_and_others_go_on():
    with closing(Pool(1)) as pool:
        running, waiting = submit(pool, HOLD_THE_INTERPRETER_LOCK), submit(pool, HOLD_THE_INTERPRETER_LOCK)
        wait_for(running.running)
        pool.cancel(waiting)
        pool.cancel(running)
        assert isinstance(running.result().outcome(), Stopped)
        assert waiting.cancelled()
        done = submit(pool, os.getpid)
        worker = done.result().outcome()
        pool.cancel(done)
        assert submit(pool, os.getpid).result().outcome() == worker


def test_an_old_worker_gives_way_to_a_warm_spare():
    warm_up = partial(os.chdir, EXAMPLES)
    where = partial(eval, "__import__('os').getpid(), __import__('os').getcwd()")
    with closing(Pool(1, jobs_in_a_life=3)) as pool:
        pool.keep_spares(1, Request.for_job(Job(warm_up)))
        workers, folders = zip(*[submit(pool, where).result().outcome() for _ in range(3)], strict=True)
    assert workers[0] == workers[1] != workers[2]
    assert all(map(EXAMPLES.samefile, folders))
