"""Where Tile Mover becomes hard: the time that MiniSat takes to find a solution or refute a family's member.

Usage: python -m benchmarks.hardness ROWS.jsonl PLOT.png. A run resumes from its rows.
"""

import json
import sys
from pathlib import Path
from statistics import median

import encoders
from encoders.formats.native.puzzle_writer import write_toml
from encoders.render.plots import figure

LIMIT = 65
SEEDS = range(3)
CURVES = {
    # A label: the family, whether it is built to be satisfiable, and each point's size and density.
    "9x9, planted moves": ("tile-mover", True, [(9, density) for density in (0.1, 0.2, 0.3, 0.4, 0.5, 0.55)]),
    "9x9, random tiles": (
        "random-tiles",
        True,
        [(9, density) for density in (0.1, 0.3, 0.4, 0.5, 0.55, 0.65, 0.8)],
    ),
    "4x4 to 12x12, one tile too many": ("tile-mover", False, [(size, 0.4) for size in (4, 6, 8, 9, 10, 12)]),
}


def seconds_for(name: str, satisfiable: bool, size: int, density: float, rows: Path) -> list[float]:
    members = [
        encoders.family(name, size=size, density=density, seed=seed, satisfiable=satisfiable)
        for seed in SEEDS
    ]
    collection = "".join(
        json.dumps({"name": member.title, "input": write_toml(member)}) + "\n" for member in members
    )
    report = encoders.bench([collection], output=rows, solvers=["minisat22"], timeout=LIMIT)
    for row in report.rows:
        print(
            row.name,
            row.outcome,
            f"{row.find_seconds:.3f} s" if row.find_seconds else f"over {LIMIT} s",
            flush=True,
        )
    return [row.find_seconds or LIMIT for row in report.rows]


def main(rows: Path, plot: Path) -> None:
    with figure(plot) as axes:
        for label, (name, satisfiable, points) in CURVES.items():
            tiles = [round(density * size**2) for size, density in points]
            times = [seconds_for(name, satisfiable, *point, rows) for point in points]
            [line] = axes.plot(tiles, list(map(median, times)), label=label)
            axes.plot(tiles, times, ".", color=line.get_color())
        axes.axhline(LIMIT, color="red", linestyle=":", label="time limit")
        axes.set(xlabel="tiles", ylabel="seconds of MiniSat", yscale="log")
        axes.legend(fontsize="small")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
