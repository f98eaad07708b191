"""What the command costs to start, and what a second job gains.

Usage: python -m benchmarks.overheads COLLECTION.jsonl. The collection should take ten seconds or more.
"""

import compileall
import sys
from pathlib import Path
from statistics import median

from benchmarks.timing import run

ROUNDS = 21
CHECK = [str(Path(sys.executable).with_name("gridproof")), "check"]
ROOT = Path(__file__).parent.parent
CLASSIC = ROOT / "examples" / "classic.txt"


def main(collection: str) -> None:
    compileall.compile_dir(ROOT / "encoders", quiet=1)  # As an install does.
    imports = [sys.executable, "-c", "import typer, pysat.solvers"]
    ratio = median(run([*CHECK, str(CLASSIC)]).seconds / run(imports).seconds for _ in range(ROUNDS))
    print(f"checking a classic takes {ratio:.2f} times as long as importing typer and pysat.solvers")
    one, two = (run([*CHECK, collection, "--json", "--jobs", jobs]).seconds for jobs in "12")
    print(f"one job takes {one:.1f} s and two take {two:.1f} s, which is {one / two:.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
