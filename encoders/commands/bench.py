"""The command `bench`."""

import warnings
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

import encoders
from encoders.commands import console
from encoders.commands.options import Batch
from encoders.engine.settings import names_in
from encoders.errors import InputError

Names = list[str] | None


def bench(
    how: Batch,
    puzzles: Annotated[
        Names, Argument(metavar="[PUZZLES]...", help="Puzzles and collections. Default: a built-in suite.")
    ] = None,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="Rows are added here, and a run resumes from it.")
    ] = Path("gridproof-bench.jsonl"),
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Measure nothing, and report on these rows.")
    ] = None,
    backend: Annotated[Names, Option(metavar="sat|z3", help="May be repeated, as may the next four.")] = None,
    solver: Annotated[Names, Option(metavar="NAME", help="A solver of PySAT.")] = None,
    encoding: Annotated[Names, Option(metavar="NAME", help="For the solvers that take it.")] = None,
    dimacs_solver: Annotated[
        Names, Option(metavar="COMMAND", help="A program that reads DIMACS from {} or standard input.")
    ] = None,
    smt_solver: Annotated[Names, Option(metavar="COMMAND", help="The same for SMT-LIB.")] = None,
    presolve: Annotated[Literal["on", "off", "both"], Option(help="Narrow the cells' digits first.")] = "on",
    repeat: Annotated[
        int, Option(min=1, metavar="N", help="Shuffle the clauses, and report the spread.")
    ] = 1,
    shuffle_variables: Annotated[
        bool, Option("--shuffle-variables", help="Shuffle the variables' numbers too.")
    ] = False,
    check_proofs: Annotated[
        bool, Option("--check-proofs", help="Believe 'unsatisfiable' only with a checked DRAT proof.")
    ] = False,
    timeout: Annotated[float, Option(metavar="SECONDS", help="The limit for each row.")] = 10,
    memory: Annotated[int, Option(min=64, metavar="MB", help="The limit for each row, on Linux.")] = 4096,
    table: Annotated[Literal["text", "csv", "markdown", "latex"], Option(help="The report's form.")] = "text",
    plots: Annotated[
        Path | None, Option(metavar="DIR", help="Draw a cactus and a scatter plot here.")
    ] = None,
) -> None:
    """Compare solvers and encodings, each from a cold start and on the same formula.

    It is always strict, and takes no --guess. Run `gridproof convert LINK --guess -o puzzle.toml`,
    check that the file states the puzzle's rules, and give it that file.

    Example: gridproof bench examples/tile-mover-9x9.toml --solver cadical195 --solver kissat404 --repeat 3
    """
    if report and any([puzzles, backend, solver, encoding, dimacs_solver, smt_solver]):
        raise InputError("--report measures nothing, so it takes no puzzles or contenders")
    if report:
        with warnings.catch_warnings(record=True, action="always") as caught:
            result = encoders.read_bench(report)
        for warning in caught:
            console.tell("warning", str(warning.message))
    else:
        with console.progress() as advance:
            result = encoders.bench(
                puzzles or (),
                output=output,
                backends=names_in(backend or ()),
                solvers=names_in(solver or ()),
                encodings=names_in(encoding or ()),
                presolve={"on": [True], "off": [False], "both": [True, False]}[presolve],
                dimacs_commands=dimacs_solver or (),
                smt_commands=smt_solver or (),
                repeat=repeat,
                shuffle_variables=shuffle_variables,
                check_proofs=check_proofs,
                timeout=timeout,
                memory=memory,
                jobs=how.jobs,
                cluster=how.cluster,
                on_row=lambda _, total: advance(total),
            )
        console.tell("note", f"the rows are in {output}, and will not be measured again while they are")
    if how.json:
        for row in result.rows:
            console.show_json(row.to_json())
    else:
        console.show(result.table(table).splitlines())
    _tell_failures(result)
    if plots:
        console.tell("note", f"drew {' and '.join(map(str, result.plot(plots)))}")
    raise Exit(result.status)


def _tell_failures(result: "encoders.BenchReport") -> None:
    for message in dict.fromkeys(f"{row.name}: {row.error}" for row in result.rows if row.outcome == "error"):
        console.tell("error", message)
    failed = Counter(
        (row.contender, row.error or "out of memory")
        for row in result.rows
        if row.outcome in ("crash", "memory")
    )
    for (contender, reason), rows in failed.items():
        console.tell("warning", f"{contender} failed on {rows} of its rows: {reason}")
    for message in result.disagreements:
        console.tell("DISAGREEMENT", message)
