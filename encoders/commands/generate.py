"""generate and family."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import encoders
from encoders.analysis import batch
from encoders.analysis.results import DONE, Failure
from encoders.commands import asking, console
from encoders.commands.options import Batch, EncodingOption, ForceOption, Solving
from encoders.errors import InputError
from encoders.formats.loading import Text, read_file
from encoders.formats.native.puzzle_writer import write_toml
from encoders.formats.saving import require_replaceable, require_unused, save_file, save_folder

_Writer = Callable[[Iterable[str]], None]

FileOption = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
]
SeedOption = Annotated[int, Option(min=0, metavar="S", help="The same seed gives the same puzzle.")]
CountOption = Annotated[
    int | None, Option(min=1, metavar="N", help="Write a collection of N puzzles, from successive seeds.")
]


def generate(
    solving: Solving,
    how: Batch,
    rule: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help="classic, tile-mover, box-path, killer, thermo, arrow, kropki, xv, whisper "
            "or renban. Repeat it for a mix.",
        ),
    ] = None,
    draft: Annotated[
        str | None, Option("--from", metavar="PUZZLE", help="Add clues to this until it is unique.")
    ] = None,
    read_as: Annotated[
        str | None, Option("--as", metavar="KIND", help="How to read that, if it is a link.")
    ] = None,
    guess: Annotated[bool, Option("--guess", help="Guess that link's rules from its prose.")] = False,
    size: Annotated[int | None, Option(metavar="N", help="The grid's side. Default: 9.")] = None,
    seed: SeedOption = 0,
    steps: Annotated[int | None, Option(min=1, metavar="N", help="The effort for each puzzle.")] = None,
    difficulty: Annotated[
        str | None, Option(metavar="LEVEL", help="easy, medium, hard or expert, as `steps` rates it.")
    ] = None,
    symmetry: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="The pattern of the givens: half-turn, quarter-turn, mirror, flip, diagonal "
            "or anti-diagonal.",
        ),
    ] = None,
    rate: Annotated[
        bool, Option(help="Give each line of JSON its rating, level and steps, which can take seconds.")
    ] = True,
    count: CountOption = None,
    output: FileOption = None,
    force: ForceOption = False,
) -> None:
    """Set a new unique puzzle with no needless given.

    Example: gridproof generate --rule tile-mover --size 6 --seed 1 -o new.toml
    """
    if draft and size:
        raise InputError("--from sets the size, so leave out --size")
    write = _writer(output, force, draft or "")
    options = asking.keywords(solving, rule=rule or "classic", size=9 if size is None else size, steps=steps)
    options |= {"difficulty": difficulty, "symmetry": symmetry}
    if draft:
        source = Text(read_file(None)) if draft == "-" else draft
        options["draft"] = encoders.load(source, read_as=read_as, guess=guess)
    if count is None and not how.json:
        _generate_one(seed, options, how, write)
    else:
        options["rate"] = rate
        _generate_collection(range(seed, seed + (count or 1)), options, how, write)


def _generate_one(seed: int, options: dict[str, Any], how: Batch, write: _Writer) -> None:
    call = partial(batch.attempt, encoders.generate, seed=seed, **options)
    # The worker has no hard limit: when time runs out, the best puzzle so far is still checked and kept.
    made = batch.run_call(call, timeout=None, cluster=how.cluster)
    if isinstance(made, Failure):
        console.tell("error", made.error)
        raise Exit(made.status)
    _warn_if_cut_short(made)
    write([made.text])


def _generate_collection(seeds: range, options: dict[str, Any], how: Batch, write: _Writer) -> None:
    failures: list[Failure] = []

    def exit_status() -> int:
        return max((failure.status for failure in failures), default=DONE)

    def lines() -> Iterator[str]:
        with console.progress() as advance:
            for seed, made in encoders.generate_many(seeds, jobs=how.jobs, cluster=how.cluster, **options):
                if isinstance(made, Failure):
                    failures.append(made)
                    console.tell("error", f"seed {seed}: {made.error}")
                else:
                    _warn_if_cut_short(made)
                    if options["rate"] and made.rating is None:
                        console.tell("warning", f"seed {seed}: time ran out, so it has no rating or steps")
                    name = made.puzzle.title
                    if "draft" in options:
                        name = f"{name or 'Draft'}, seed {seed}"
                    yield _line(name, made.to_json())
                advance(len(seeds))
        if len(failures) == len(seeds):
            raise Exit(exit_status())  # Before an empty file takes the place of an old one.

    write(lines())
    raise Exit(exit_status())


def _warn_if_cut_short(made: "encoders.Generated") -> None:
    if made.cut_short:
        best = f"this is the best unique puzzle so far, with {made.givens} givens"
        console.tell("warning", f"seed {made.seed}: time ran out; {best}, and the seed may not repeat it")


def family(
    name: Annotated[
        str,
        Argument(metavar="NAME", help="classic, box-path, tile-mover, random-tiles, yin-yang or flagship."),
    ],
    size: Annotated[int | None, Option(metavar="N", help="The grid's side. Default: 9.")] = None,
    density: Annotated[
        float | None,
        Option(metavar="SHARE", help="Of cells with a clue, or of boxes with a path. Default: 0.4."),
    ] = None,
    hardness: Annotated[
        int | None,
        Option(metavar="1..6", help="In place of those two, for box-path, tile-mover and flagship."),
    ] = None,
    seed: SeedOption = 0,
    unsat: Annotated[bool, Option("--unsat", help="Build a member that has no solution.")] = False,
    backend: Annotated[str, Option(metavar="sat|z3", help="Write DIMACS, or SMT-LIB.")] = "sat",
    encoding: EncodingOption = None,
    licence: Annotated[
        str | None, Option("--licence", "--license", metavar="TEXT", help="State this in the formula.")
    ] = None,
    puzzle: Annotated[bool, Option("--puzzle", help="Write the puzzle file, not its formula.")] = False,
    count: CountOption = None,
    folder: Annotated[
        Path | None, Option(metavar="DIR", help="Write each member's formula into this new folder.")
    ] = None,
    output: FileOption = None,
    force: ForceOption = False,
) -> None:
    """Write members of a benchmark family, as formulas or puzzles.

    Example: gridproof family tile-mover --hardness 3 --unsat --seed 1 -o hard.cnf
    """
    if folder and (output or puzzle):
        raise InputError("--folder writes formulas and names them itself, so leave out -o and --puzzle")
    if (count or puzzle) and not folder and (encoding or licence or backend != "sat"):
        raise InputError(
            "--puzzle, and --count without --folder, write puzzles, "
            "which have no back end or encoding or licence"
        )
    write = _writer(output, force)
    members = (
        encoders.family(name, size=size, density=density, hardness=hardness, seed=s, satisfiable=not unsat)
        for s in range(seed, seed + (count or 1))
    )
    encode = partial(encoders.encode, backend=backend, encoding=encoding, benchmark=True, licence=licence)
    if folder:
        require_unused(folder)
        formulas = {_file_stem(member.title): encode(member) for member in members}
        save_folder(folder, {stem + formula.suffix: formula.text for stem, formula in formulas.items()})
    elif count:
        write(_line(member.title, {"input": write_toml(member)}) for member in members)
    elif puzzle:
        write(map(write_toml, members))
    else:
        write(encode(member).text for member in members)


def _file_stem(title: str) -> str:
    """The title "family=box-path hardness=2 seed=0 answer=sat" gives "box-path-hardness2-seed0-sat"."""
    return title.replace("family=", "").replace("answer=", "").replace("=", "").replace(" ", "-")


def _line(name: str, row: dict[str, Any]) -> str:
    return json.dumps({"name": name, **row}) + "\n"


def _writer(output: Path | None, force: bool, source: str = "") -> _Writer:
    """Ask for it before the work begins, since it refuses a file that must not be replaced."""
    path = asking.file_named(output)
    if path is None:
        return _show
    require_replaceable(path, source, force=force)
    return partial(save_file, path)


def _show(texts: Iterable[str]) -> None:
    for text in texts:
        console.show([text.removesuffix("\n")])
