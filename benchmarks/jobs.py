"""What a second job gains on a collection.

Usage: python -m benchmarks.jobs COLLECTION.jsonl. The collection should take ten seconds or more.
"""

import sys

from benchmarks.timing import GRIDPROOF, run


def main(collection: str) -> None:
    one, two = (run([*GRIDPROOF, "check", collection, "--json", "--jobs", jobs]).seconds for jobs in "12")
    print(f"one job takes {one:.1f} s and two take {two:.1f} s, which is {one / two:.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
