"""What a release promises to later ones: its names, flags and JSON keys, and that its files open.

A line of data/promises.txt is never changed or removed. To add lines: python -m tests.test_promises
"""

import dataclasses
import inspect
import json
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import pytest
from typer.main import get_command

import encoders
from encoders.analysis import certificate
from encoders.analysis.bench import rows
from encoders.commands.app import COMMANDS, build, main
from encoders.engine.settings import Options
from encoders.formats.native import puzzle_file
from tests.support import EXAMPLES, ROOT

DATA = ROOT / "tests/data"
RECORD = DATA / "promises.txt"
TILES, SOLVED = str(EXAMPLES / "tile-mover-4x4.toml"), "1243 3421 4132 2314"
ARGUMENTS = {
    **{name: [TILES] for name in COMMANDS},
    "grade": [TILES, SOLVED],
    "decode": [TILES, "model"],
    "prove": [TILES, "-o", "certificate"],
    "encode": [TILES, "-o", "formula.cnf"],
    "convert": [TILES, "-o", "puzzle.toml"],
    "redundant": [TILES, "--minimize", "-o", "lean.toml", "--draw", "lean.svg"],
    "verify": ["certificate"],
    "draw": [TILES, "-o", "picture.svg"],
    "generate": ["--size", "4"],
    "bench": ["--report", str(DATA / "format-1/bench.jsonl")],
    "rules": ["thermo"],
    "audit": ["rows"],
}
del ARGUMENTS["family"]

KEYED_BY_DATA = ("candidates", "stops", "layers", "digits", "places", "removes", "hardware", "versions")


def parameters(name, function, internal=()):
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if "Options" in str(each.annotation):
            yield from [f"{name}(**options)", *(f"options: {key}" for key in Options.__annotations__)]
        elif each.name not in ("self", *internal) and not each.name.startswith("_"):
            is_plain = isinstance(each.default, bool | int | float | str | tuple | None)
            default = "" if each.default is each.empty else f"={each.default!r}" if is_plain else "=..."
            yield f"{name}({f'{place}: ' * (each.kind is not each.KEYWORD_ONLY)}{each.name}{default})"


def is_internal(member):
    """Whether a method, or the function inside a property or a class method, is marked `@internal`."""
    functions = [member, *(getattr(member, inside, None) for inside in ("fget", "func", "__func__"))]
    return any(getattr(function, "is_internal", False) for function in functions)


def members(name, owner):
    """A member is recorded under the highest public class that has it."""
    public = [getattr(encoders, each) for each in encoders.__all__]
    bases = [base for base in owner.__mro__[1:] if base in public]
    yield f"{name}({', '.join(base.__name__ for base in bases)})" if bases else name
    ours = [base for base in owner.__mro__ if base.__module__.startswith("encoders")]
    own = {key: value for base in reversed(ours) for key, value in vars(base).items()}
    if dataclasses.is_dataclass(owner):
        own = dict.fromkeys(field.name for field in dataclasses.fields(owner)) | own
    internal = {key for base in ours for key, value in vars(base).items() if is_internal(value)}
    if dataclasses.is_dataclass(owner):
        internal |= {field.name for field in dataclasses.fields(owner) if field.metadata.get("is_internal")}
    for key, value in own.items():
        if key[0] != "_" and key not in internal and not any(hasattr(base, key) for base in bases):
            is_method = inspect.isfunction(value) or isinstance(value, classmethod)
            yield from parameters(f"{name}.{key}", getattr(owner, key)) if is_method else [f"{name}.{key}"]
    is_made_by_us = name in ("Board", "Encoder", "Handle", "Int", "Model") or issubclass(owner, Exception)
    if not hasattr(owner, "to_json") and not is_made_by_us:
        yield from parameters(name, owner, internal)


def python_names():
    for name in encoders.__all__:
        value = getattr(encoders, name)
        if inspect.isfunction(value):
            yield from parameters(name, value)
        else:
            is_our_class = inspect.isclass(value) and value.__module__.startswith("encoders")
            yield from members(name, value) if is_our_class else [name]


def flags():
    for name, command in get_command(build()).commands.items():
        yield from (f"{name} {flag}" for each in command.params for flag in each.opts + each.secondary_opts)


def json_keys():
    def paths(prefix, value):
        for item in value if isinstance(value, list) else ():
            yield from paths(prefix, item)
        for key, item in value.items() if isinstance(value, dict) else ():
            yield f"{prefix}.{key}"
            if key not in KEYED_BY_DATA:
                yield from paths(f"{prefix}.{key}", item)

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        digits = encoders.solve(TILES).solution.by_cell()
        Path("model").write_text("".join(f"({cell} {digit})\n" for cell, digit in digits.items()))
        for name, arguments in [*ARGUMENTS.items(), ("check", ["size = 0"])]:
            if name == "serve":
                continue  # It prints only an address.
            with redirect_stdout(StringIO()) as out, suppress(SystemExit):
                main([name, *arguments, "--json"])
            yield from paths(name, json.loads(out.getvalue().splitlines()[0]))
    report = encoders.grade_many(TILES, [SOLVED])
    for row in (*report.rows, report):
        yield from paths("grade --answers", row.to_json())


def rule_keys():
    for info in encoders.describe_rules():
        yield info.kind
        yield from (f"{info.kind}.{key.name}" for key in info.keys)


def promises():
    sources = {"python": python_names, "flag": flags, "json": json_keys, "rule": rule_keys}
    return {f"{sort} {line}" for sort, lines in sources.items() for line in lines()}


def test_every_promise_is_kept_and_recorded():
    recorded, current = set(RECORD.read_text(encoding="utf-8").splitlines()), promises()
    assert sorted(recorded - current) == [], "a program that relies on these would break"
    assert sorted(current - recorded) == [], "make these private, or record them for good"


@pytest.mark.parametrize("version", range(1, max(puzzle_file.FORMAT, certificate.FORMAT, rows.FORMAT) + 1))
def test_the_files_of_each_format_open_whole(version):
    folder = DATA / f"format-{version}"
    puzzle = encoders.load(folder / "puzzle.toml")
    assert json.loads(encoders.convert(puzzle, "json").text) == json.loads(
        (folder / "puzzle.json").read_text()
    )
    assert encoders.load(folder / "puzzle.json") == puzzle
    assert encoders.check(puzzle).agrees
    assert encoders.verify(folder / "certificate").status == 0
    stored = [json.loads(line) for line in (folder / "bench.jsonl").read_text().splitlines()]
    read = encoders.read_bench(folder / "bench.jsonl").rows
    assert all(old.items() <= new.to_json().items() for old, new in zip(stored, read, strict=True))


if __name__ == "__main__":
    lines = {*RECORD.read_text(encoding="utf-8").splitlines(), *promises()}
    RECORD.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
