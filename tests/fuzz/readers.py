"""Any bytes must give a puzzle or our own error: never a traceback, and never a hang.

Usage: python -m tests.fuzz.readers MINUTES [READER...]. That is guided by coverage, and needs atheris.
"""

import json
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

import encoders
from encoders import GridproofError, InputError, Puzzle, limits
from encoders.formats.collections.collection import open_source
from encoders.formats.links import lz_string
from encoders.formats.loading import Text
from encoders.language.checking import check
from encoders.language.parsing import parse
from encoders.render.terminal.grid import TextGrid
from encoders.rules.registry import kinds
from tests.fuzz.expressions import FEW_STEPS, trial_of
from tests.fuzz.grammar import ExpressionMaker
from tests.language import meanings
from tests.support import EXAMPLE_PUZZLES, EXAMPLES, ROOT, rows_of

DATA = ROOT / "tests/data"
TILES = EXAMPLES / "tile-mover-4x4.toml"
HANG_SECONDS = 20

_ODD_VALUES = [None, True, "", "\ud800", "\0", "²", "R1C1", "r99c1", [], {}, [[]], 0, -1, 0.5, 300, 10**30]
_ODD_VALUES += [float("nan"), float("inf")]
_ODD_TEXTS = [
    "0",
    "-1",
    "9" * 12,
    "9" * 5000,
    "1e999",
    "nan",
    "²",
    "٣",
    "\0",
    "\r",
    '"',
    "[" * 2000,
    "~",
    ".",
]


def read_puzzle(text, read_as=None):
    """What is read can be shown, written and read again; and now and then it is solved."""
    puzzle = encoders.load(Text(text), read_as=read_as)
    if len(puzzle.layout.all_cells) <= 100:
        encoders.draw(puzzle)
        TextGrid(puzzle, colour=False).draw(None, ())
        written = encoders.convert(puzzle).text.encode()
        try:
            assert encoders.load(Text(written.decode())).rules == puzzle.rules
        except InputError as error:
            raise AssertionError("our own file was refused") from error
        if crc32(written) % 8 == 0:
            encoders.solve(puzzle, timeout=0.3)


def _as_text(read, data, folder):
    read(data.decode(errors="replace"))


def _editor(text):
    read_puzzle(text)
    for read_as in ("tile-mover", "box-path"):
        with suppress(InputError):
            read_puzzle(text, read_as)


def _collection(data, folder):
    (folder / "puzzles").write_bytes(data)
    for entry in open_source(folder / "puzzles").entries:
        encoders.load(Text(entry.text), read_as=entry.read_as)


def _model(data, folder):
    (folder / "model").write_bytes(data)
    encoders.decode(TILES, folder / "model")


def _certificate(data, folder):
    for name, content in zip(_certificate_files(), data.split(b"\f"), strict=False):
        (folder / name).write_bytes(content)
    if encoders.verify(folder, timeout=1).verdict == "rejected":
        raise InputError("rejected")


def _bench_file(data, folder):
    (folder / "rows").write_bytes(data)
    report = encoders.read_bench(folder / "rows")
    json.dumps([report.table(), report.disagreements])


def _expression(text):
    """What parses and passes the checks is evaluated and compiled. Either may refuse it."""
    setting, expression = meanings.SETTING, parse(text)
    check(expression, setting.scope, setting.bindings)
    with patch.object(limits, "UNROLLED_STEPS", FEW_STEPS), trial_of(setting, {}) as trial:
        with suppress(InputError):
            trial.holds(text, meanings.SOLUTION)
        trial.require(text, trial.encoder)


def _expressions():
    random, setting = Random(0), meanings.SETTING
    maker = ExpressionMaker(random, setting.scope, setting.bindings)
    yield from [*meanings.TRUE, *meanings.FALSE, *(text for text, *_ in meanings.MISTAKES)]
    yield from (f"{text} == {value}" for text, value in [*meanings.NUMBERS.items(), *meanings.LISTS.items()])
    yield from (maker.filled("<truth>", depth=3) for _ in range(100))


@cache
def _certificate_files():
    return dict(encoders.prove(TILES).files)


def _examples_as(form):
    rules = (
        (example.layout, kind(**example.fields)) for kind in kinds().values() for example in kind.examples
    )
    for puzzle in [*map(encoders.load, EXAMPLE_PUZZLES), *(Puzzle(layout, [rule]) for layout, rule in rules)]:
        with suppress(InputError):
            yield encoders.convert(puzzle, form, timeout=1e-9).text


def _fpuzzles():
    return (lz_string.decompress(link.partition("=")[2].strip()) for link in _examples_as("fpuzzles"))


def _links():
    shortened = (
        "{ce:[[{v:1},,,],[,,,],[,,,],[,,,]],ca:[{ce:[[0,1],[0,2]],v:5}],l:[{wp:[[0,0],[1,1]],c:123456}]}"
    )
    yield from islice(_examples_as("sudokupad"), 9)
    yield f"[play](https://sudokupad.app/scl{lz_string.compress(shortened)}?setting=1)"
    yield f"https://sudokumaker.app/?puzzle={lz_string.compress(*_file('sudokumaker.json'))}"
    yield f"https://f-puzzles.com/?load={shortened}"
    yield "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Thermo%7ER1C1%7ER1C2"


def _grids():
    yield "+---+---+\n|1 2|   |\n|   |1  |\n+---+---+\n|   |   |\n|   |  4|\n+---+---+"
    yield ",0,1,2,3\n0,1,2,,\n1,,,1,\n2,,,,\n3,,,,4"
    yield from (row["input"] for row in rows_of(DATA / "typed.jsonl"))
    yield from ["3<H<00000^" + "0" * 71, "3x3:d:k:769:769:" + "5:" * 79, "1..." * 4 + "AABBAABBCCDDCCDD"]


def _iss():
    return [*_examples_as("iss"), *(row["input"] for row in rows_of(DATA / "iss-counts.jsonl"))]


def _collections():
    yield "id,puzzle,solution\n" + "7,12..34..........,1234341243212143\n" * 2
    yield "Grid 1\n12..\n..1.\n....\n...4\n" * 2
    yield '<games><game data="1200001000000004"/><game data="1200001000000003"/></games>'
    yield '[{"board": "1200001000000004"}, {"board": ["12..", "..1.", "....", "...4"]}]'
    yield "1.....2..3.....4\n# a comment\n" * 3
    yield '{"name": "a", "input": "1.....2..3.....4", "as": null}\n{"input": {"size": 4}}\n'


def _models():
    digits = encoders.solve(TILES).solution.by_cell()
    lits = (4 * index + digit + 1 for index, digit in enumerate(digits.values()))
    yield f"c a comment\ns SATISFIABLE\nv {' '.join(map(str, lits))} 0\n"
    yield "sat\n" + "".join(f"({cell} {digit})\n" for cell, digit in digits.items())
    yield "sat\n((r1c1 1) (r1c2 2) (r1c3_4 true) (r1c4 (- 3)))\n(define-fun r2c1 () Int 3)\n"


def _file(name):
    return [(DATA / name).read_text(encoding="utf-8")]


class Reader(NamedTuple):
    read: object
    samples: object


_puzzle, _from_an_editor = partial(_as_text, read_puzzle), partial(_as_text, _editor)

READERS = {
    "toml": Reader(_puzzle, partial(_examples_as, "toml")),
    "json": Reader(_puzzle, partial(_examples_as, "json")),
    "text": Reader(_puzzle, _grids),
    "iss": Reader(_puzzle, _iss),
    "link": Reader(_puzzle, _links),
    "fpuzzles": Reader(_from_an_editor, _fpuzzles),
    "sudokumaker": Reader(_from_an_editor, partial(_file, "sudokumaker.json")),
    "sudokupad": Reader(_from_an_editor, partial(_file, "sudokupad.json")),
    "expression": Reader(partial(_as_text, _expression), _expressions),
    "collection": Reader(_collection, _collections),
    "model": Reader(_model, _models),
    "certificate": Reader(_certificate, lambda: ["\f".join(_certificate_files().values())]),
    "bench": Reader(_bench_file, partial(_file, "format-1/bench.jsonl")),
}


def feed(reader, data, folder):
    """Whether the data was taken. An encoding that disagrees with its plain check is no refusal."""
    try:
        READERS[reader].read(data, folder)
    except encoders.EncodingError:
        raise
    except GridproofError:
        return False
    return True


def mangled(data, random):
    """With one JSON value or one word changed, which gets past a parser more often than a changed byte."""
    pieces = data.decode(errors="replace").split("\f")
    index = random.randrange(len(pieces))
    pieces[index] = _mangled_text(pieces[index], random)
    return "\f".join(pieces).encode()


def _mangled_text(text, random):
    with suppress(ValueError, RecursionError):
        if random.random() < 0.9:
            return json.dumps(_mangled_value(json.loads(text), random))
    if text.startswith("{") and "\n" in text.strip() and random.random() < 0.8:
        line, _, rest = text.partition("\n")
        return f"{_mangled_text(line, random)}\n{rest}"
    words = re.split(r"(\w+)", text)
    first = random.randrange(len(words))
    end = first + random.choice([0, 1, 1, 1, 2, 10])
    words[first:end] = random.choice(
        [[], [random.choice(words)], [random.choice(_ODD_TEXTS)], words[first:end] * 3]
    )
    return "".join(words)


def _mangled_value(value, random):
    if not (value and isinstance(value, list | dict)) or random.random() < 0.1:
        return random.choice([*_ODD_VALUES, [value], random.randrange(20), random.randrange(20)])
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key, change = random.choice(keys), random.random()
    if change < 0.1:
        del value[key]
    elif change < 0.2:
        value[key] = value[random.choice(keys)]
    else:
        value[key] = _mangled_value(value[key], random)
    return value


def _fuzz(reader, minutes):
    import atheris

    def mutate(data, most, seed):
        return mangled(data, Random(seed))[:most] if seed % 2 else atheris.Mutate(data, most)

    with tempfile.TemporaryDirectory() as samples, tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(READERS[reader].samples()):
            Path(samples, str(number)).write_bytes(text.encode())
            feed(reader, text.encode(), Path(folder))
        for name, module in list(sys.modules.items()):
            if name.startswith(("encoders.formats", "encoders.language", "encoders.model")):
                _instrument(module, atheris)
        flags = [f"-max_total_time={round(60 * minutes)}", f"-timeout={HANG_SECONDS}", "-max_len=40000"]
        flags += [f"-artifact_prefix=build/{reader}-", "-verbosity=0", "-print_final_stats=1"]
        atheris.Setup(
            [reader, samples, *flags], partial(feed, reader, folder=Path(folder)), custom_mutator=mutate
        )
        atheris.Fuzz()


def _instrument(owner, atheris):
    """Only our readers, since coverage of the solver's side would drown theirs."""
    home = getattr(owner, "__module__", owner.__name__)
    for member in list(vars(owner).values()):
        if getattr(member, "__module__", None) == home:
            if isinstance(member, type):
                _instrument(member, atheris)
            elif hasattr(member, "__code__"):
                atheris.instrument_func(member)


def main(minutes, *readers):
    Path("build").mkdir(exist_ok=True)
    if len(readers) == 1:
        return _fuzz(readers[0], float(minutes))
    # Atheris ends its process, so each reader gets one.
    runs = [
        subprocess.run([sys.executable, "-m", __spec__.name, minutes, name]) for name in readers or READERS
    ]
    return any(run.returncode for run in runs)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
