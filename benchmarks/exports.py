"""How soon other solvers prove a puzzle unique from its SMT-LIB export, and Z3 from a plain model of it.

Usage: python -m benchmarks.exports SECONDS COLLECTION.jsonl [CONTENDER...]. A row has a `name` and the
`input` of a unique puzzle. The contenders are z3, cvc5, yices and plain; by default all that are installed.
"""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import encoders
from benchmarks import plain_model

PROGRAMS = {"z3": "z3", "cvc5": "cvc5", "yices": "yices-smt2", "plain": "z3"}

CVC5_AS_A_PROGRAM = """
import sys, cvc5
solver = cvc5.Solver(cvc5.TermManager())
solver.setOption("strict-parsing", "true")
parser = cvc5.InputParser(solver)
parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, sys.argv[1])
while not (command := parser.nextCommand()).isNull():
    print(command.invoke(solver, parser.getSymbolManager()), end="", flush=True)
"""


def command_for(contender: str) -> list[str] | None:
    """The Python packages of Z3 and Yices put a program beside the interpreter. That of cvc5 has none."""
    name = PROGRAMS[contender]
    if program := shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent):
        return [program]
    if contender == "cvc5" and find_spec("cvc5"):
        return [sys.executable, "-c", CVC5_AS_A_PROGRAM]
    return None


def seconds_to_refute(command: list[str], script: str, limit: int) -> float | None:
    """The CPU time of the whole process, or None if the limit ended it. Any answer but unsat is an error."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.smt2")
        path.write_text(script, encoding="utf-8")
        with subprocess.Popen(
            [*command, path],
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
        ) as process:
            assert process.stdout
            answer = process.stdout.readline().strip()
            process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
    if answer == "unsat":
        return usage.ru_utime + usage.ru_stime
    if not answer and os.waitstatus_to_exitcode(status) == -signal.SIGKILL:
        return None
    raise RuntimeError(f"{command[0]} answered {answer!r}, and not unsat")


def main(limit: int, collection: Path, contenders: list[str]) -> None:
    commands = {name: command for name in contenders or PROGRAMS if (command := command_for(name))}
    for name in contenders or PROGRAMS:
        if name not in commands:
            print(f"{name}: not installed")
    times: dict[str, list[float | None]] = {name: [] for name in commands}
    for line in collection.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        puzzle = encoders.load(row["input"])
        export = encoders.encode(puzzle, backend="z3", uniqueness=True).text
        results = [f"{len(export) // 1000} kB"]
        for name, command in commands.items():
            script = plain_model.uniqueness_script(puzzle) if name == "plain" else export
            if script:
                seconds = seconds_to_refute(command, script, limit)
                times[name].append(seconds)
                results.append(f"{name} time-out" if seconds is None else f"{name} {seconds:.2f} s")
        print(f"  {row['name']}: {', '.join(results)}", flush=True)
    for name, each in times.items():
        if refuted := [seconds for seconds in each if seconds is not None]:
            spread = f"; of those, the median is {median(refuted):.2f} s and the most {max(refuted):.2f} s"
        else:
            spread = ""
        print(f"{name}: {len(refuted)} of {len(each)} within {limit} s{spread}")


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
