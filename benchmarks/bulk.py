"""A collection, a count and two estimates, through the command. The first two also run in an older checkout.

Usage: python -m benchmarks.bulk OLDER_CHECKOUT
"""

import compileall
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

import encoders
from benchmarks.timing import Usage, run
from encoders.analysis.random_grid import shuffled_lines
from encoders.rules.digits.givens import given_digits

HERE = Path(__file__).parent.parent
ROUNDS = 3
CLASSICS = 5000
GENERATED = 100
SOLUTIONS = 40_000
TRUE_COUNTS = {6: 28_200_960, 9: 6_670_903_752_021_072_936_960}


def gridproof(checkout: Path, *arguments: str) -> Usage:
    return run([sys.executable, str(checkout / "cli.py"), *arguments])


def classics() -> str:
    """Puzzles with no needless given, each many times with its rows, columns and digits shuffled."""
    chance = random.Random(0)
    puzzles = [encoders.generate("classic", seed=seed).puzzle for seed in range(GENERATED)]
    lines = [shuffled(given_digits(chance.choice(puzzles)), chance) for _ in range(CLASSICS)]
    return "\n".join(lines)


def shuffled(givens: dict[encoders.Cell, int], chance: random.Random) -> str:
    rows, columns = shuffled_lines(9, 3, chance), shuffled_lines(9, 3, chance)
    symbols = chance.sample("123456789", 9)
    cells = [encoders.Cell(row + 1, column + 1) for row in rows for column in columns]
    return "".join(symbols[givens[cell] - 1] if cell in givens else "." for cell in cells)


def compare(title: str, older: Path, *arguments: str) -> str:
    """Print the median times of both checkouts, which take turns and must agree. Return what they said."""
    pairs = [(gridproof(older, *arguments), gridproof(HERE, *arguments)) for _ in range(ROUNDS)]
    old, new = pairs[0]
    if (old.status, old.output) != (new.status, new.output):
        sys.exit(f"{title}: the two checkouts give different answers")
    before, now = median(old.seconds for old, _ in pairs), median(new.seconds for _, new in pairs)
    print(
        f"{title}: {now:.2f} s and {new.megabytes:.0f} MB, against {before:.2f} s and {old.megabytes:.0f} MB"
    )
    print(f"  which is {before / now:.2f} times as fast")
    return new.output


def main(older: Path) -> None:
    for checkout in (older, HERE):
        compileall.compile_dir(checkout / "encoders", quiet=1)  # As an install does.
    with tempfile.NamedTemporaryFile("w") as file:
        print(classics(), file=file, flush=True)
        output = compare(f"{CLASSICS} classics", older, "check", file.name)
    print(f"  {Counter(line.split(': ')[-1] for line in output.splitlines())}")

    compare(f"{SOLUTIONS} solutions", older, "count", "size = 9", "--limit", str(SOLUTIONS))
    for jobs in "12":
        usage = gridproof(HERE, "count", "size = 9", "--limit", str(10 * SOLUTIONS), "--jobs", jobs)
        print(
            f"{10 * SOLUTIONS} solutions, --jobs {jobs}: {usage.seconds:.1f} s and {usage.megabytes:.0f} MB"
        )

    for size, true_count in TRUE_COUNTS.items():
        usage = gridproof(HERE, "count", f"size = {size}", "--estimate", "--json")
        result = json.loads(usage.output)
        estimate, low = (result[key] / true_count for key in ("estimate", "low"))
        print(f"{size}x{size} in {usage.seconds:.1f} s: {estimate:.2f} of the truth (at least {low:.2f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
