"""The time and memory of a command."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
GRIDPROOF = [sys.executable, str(ROOT / "cli.py")]


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    status: int
    output: str


def run(command: Sequence[str]) -> Usage:
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    return Usage(seconds, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), output)
