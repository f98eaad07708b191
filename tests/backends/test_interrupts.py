"""Ctrl-C is a KeyboardInterrupt, whichever call of PySAT it meets."""

import signal
import subprocess
import sys
import time

import pytest

from tests.support import ROOT

PROGRAM = """
from encoders.backends.sat import pysat_counts
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from unittest.mock import Mock

prover = Prover(Deadline(None), [[-lit, lit + 1] for lit in range(1, 100_000)] + [[-100_000, -1]])
formula = Mock(new_bools=Mock(return_value=[]))
for _ in range(3):
    try:
        print("busy", flush=True)
        while True:
            {call}
    except KeyboardInterrupt:
        pass
"""


@pytest.mark.parametrize(
    "call", ["prover.propagate([1])", "pysat_counts.at_most('totalizer', formula, [1] * 500, 1, 250)"]
)
def test_ctrl_c_again_and_again(call):
    command = [sys.executable, "-c", PROGRAM.format(call=call)]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        for _ in process.stdout:
            time.sleep(0.02)
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
