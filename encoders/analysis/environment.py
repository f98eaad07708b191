"""What a certificate or a measurement records of where it was made."""

import os
import platform
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path


@cache
def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in ("gridproof", "python-sat", "z3-solver", "highspy"):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


@cache
def hardware() -> dict[str, object]:
    processor = _from_proc("cpuinfo", r"model name\s*: (.*)") or platform.processor()
    return {
        "system": platform.system(),
        "machine": platform.machine(),
        "cpu": processor,
        "cores": os.cpu_count(),
    }


def peak_megabytes(of_children: bool) -> float | None:
    """The most memory that this process, or the largest program it ran, has held."""
    if os.name != "posix":
        return None
    import resource

    # Linux starts a new process's rusage at its parent's peak, so its own figure is better.
    if not of_children and (kilobytes := _from_proc("self/status", r"VmHWM:\s*(\d+)")):
        return round(int(kilobytes) / 2**10, 1)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    if sys.platform == "darwin":
        return round(usage.ru_maxrss / 2**20, 1)  # macOS counts bytes, and the others kilobytes.
    return round(usage.ru_maxrss / 2**10, 1)


def _from_proc(name: str, pattern: str) -> str:
    """The pattern's group in a file of Linux's /proc, or "" if there is none."""
    path = Path("/proc", name)
    if not path.exists():
        return ""
    found = re.search(pattern, path.read_text())
    return found[1] if found else ""
