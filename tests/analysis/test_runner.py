import json
import os
import time
from functools import partial

from encoders import check, each
from encoders.analysis.runner import Runner
from encoders.analysis.workers import Job, Stopped
from tests.support import EXAMPLES


def results(jobs, workers=1):
    with Runner(workers) as runner:
        return [result for _, result in runner.in_order(enumerate(jobs))]


def test_a_worker_lives_for_many_jobs():
    [worker] = set(results([Job(os.getpid)] * 5))
    assert worker != os.getpid()


def test_results_keep_the_order_of_the_jobs():
    jobs = [Job(partial(time.sleep, 0.3)), *(Job(partial(abs, -number)) for number in range(500))]
    assert results(jobs, workers=2) == [None, *range(500)]


def test_a_worker_that_dies_or_overruns_is_replaced():
    holds_the_gil = partial(pow, 3, 10**9)
    died, overran, fine = results([Job(os.abort), Job(holds_the_gil, 0.2), Job(partial(print, "noise"))])
    assert isinstance(died, Stopped)
    assert (died.overran, overran.overran, fine) == (False, True, None)


def test_one_bad_line_never_stops_the_others(tmp_path):
    lines = [
        json.dumps({"name": "a path is not followed", "input": str(EXAMPLES / "classic.txt")}),
        "not json",
        json.dumps({"name": "no input"}),
        json.dumps({"name": "good", "input": "." * 16, "other": 1}),
    ]
    (tmp_path / "mixed.jsonl").write_text("\n".join(lines))
    found = [(name, result.verdict) for name, result in each(check, tmp_path / "mixed.jsonl", jobs=2)]
    assert found == [
        ("a path is not followed", "error"),
        ("line 2", "error"),
        ("no input", "error"),
        ("good", "multiple"),
    ]
