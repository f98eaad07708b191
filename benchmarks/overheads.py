"""What the command costs to start, and what a second job gains.

Usage: python -m benchmarks.overheads COLLECTION.jsonl. The collection should take ten seconds or more.
"""

import compileall
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

ROUNDS = 21
CHECK = [str(Path(sys.executable).with_name("gridproof")), "check"]
ROOT = Path(__file__).parent.parent
CLASSIC = ROOT / "examples" / "classic.txt"


def seconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)  # The status is the verdict.
    return time.perf_counter() - began


def main(collection: str) -> None:
    compileall.compile_dir(ROOT / "encoders", quiet=1)  # As an install does.
    imports = [sys.executable, "-c", "import typer, pysat.solvers"]
    ratio = median(seconds([*CHECK, str(CLASSIC)]) / seconds(imports) for _ in range(ROUNDS))
    print(f"checking a classic takes {ratio:.2f} times as long as importing typer and pysat.solvers")
    one, two = (seconds([*CHECK, collection, "--json", "--jobs", jobs]) for jobs in "12")
    print(f"one job takes {one:.1f} s and two take {two:.1f} s, which is {one / two:.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
