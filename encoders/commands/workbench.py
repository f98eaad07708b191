"""why, candidates, redundant, hint and grade."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import encoders
from encoders.commands import asking, console, views
from encoders.commands.options import Batch, ForceOption, Input, OutputOption, Solving
from encoders.errors import InputError, printable
from encoders.formats.native.puzzle_writer import write_toml
from encoders.formats.saving import format_suffix

if TYPE_CHECKING:
    from encoders.analysis.workbench.findings import Finding

DrawOption = Annotated[Path | None, Option(metavar="FILE", help="Also mark the cells in an .svg or a .png.")]
_GRID_HELP = "A text grid, or a file that holds one."


def why(
    given: Input,
    solving: Solving,
    how: Batch,
    expect: Annotated[
        str | None, Option(metavar="GRID", help="The intended solution, to say what it breaks.")
    ] = None,
    draw: DrawOption = None,
    force: ForceOption = False,
) -> None:
    """Name the clues that clash, or the cells that are loose, and offer changes.

    Example: gridproof why "1 2 . . / . . 1 . / . . . . / . . . 4"
    """
    _ask(encoders.why, encoders.WhyResult, given, solving, how, draw, force, expect=expect)


def candidates(
    given: Input, solving: Solving, how: Batch, draw: DrawOption = None, force: ForceOption = False
) -> None:
    """List the digits that each cell takes in some solution, and what is forced beside the digits.

    Example: gridproof candidates "1 2 . . / . . 1 . / . . . . / . . . 4"
    """
    _ask(encoders.candidates, encoders.CandidatesResult, given, solving, how, draw, force)


def redundant(
    given: Input,
    solving: Solving,
    how: Batch,
    minimize: Annotated[
        bool, Option("--minimize", help="Remove a set of clues that can go together.")
    ] = False,
    output: OutputOption = None,
    draw: DrawOption = None,
    force: ForceOption = False,
) -> None:
    """List the clues that can each be removed.

    Example: gridproof redundant examples/classic.txt --minimize -o lean.toml
    """
    if output and not minimize:
        raise InputError("-o takes the minimized puzzle, so it needs --minimize")
    _ask(
        encoders.redundant,
        encoders.RedundantResult,
        given,
        solving,
        how,
        draw,
        force,
        output,
        minimize=minimize,
    )


def hint(
    given: Input,
    solving: Solving,
    how: Batch,
    progress: Annotated[str | None, Argument(metavar="[PROGRESS]", help=_GRID_HELP)] = None,
    draw: DrawOption = None,
    force: ForceOption = False,
) -> None:
    """Check the digits so far, and give the steps that lead to the next digit.

    Example: gridproof hint examples/box-path-9x9.toml
    """
    _ask(encoders.hint, encoders.HintResult, given, solving, how, draw, force, progress=progress)


def grade(
    given: Input,
    solving: Solving,
    how: Batch,
    answer: Annotated[str | None, Argument(metavar="[ANSWER]", help=_GRID_HELP)] = None,
    answers: Annotated[
        Path | None,
        Option(metavar="FILE", help="Grade a collection: JSON lines, each with an answer and maybe a name."),
    ] = None,
    draw: DrawOption = None,
    force: ForceOption = False,
) -> None:
    """Check a filled grid against the rules, and name the first clue that it breaks.

    Example: gridproof grade examples/tile-mover-4x4.toml "1243 3421 4132 2314"
    """
    if (answer is None) == (answers is None):
        raise InputError("give either one ANSWER, or a file of them with --answers")
    if answers is None:
        _ask(encoders.grade, encoders.GradeResult, given, solving, how, draw, force, answer=answer)
    elif draw:
        raise InputError("--draw shows one ANSWER, so it does not go with --answers")
    else:
        _grade_collection(given, answers, solving, how)


def _grade_collection(given: Input, file: Path, solving: Solving, how: Batch) -> None:
    """Show a line for each puzzle and each extra answer, and then the summary."""
    from encoders.analysis.datasets.grading import GradeReport, graded
    from encoders.formats.collections.answers import read_answers

    options = asking.keywords(solving, given)
    answers = read_answers(file)
    contents = asking.read(given.puzzle)
    rows = []
    with console.progress() as advance:
        for row in graded(contents.entries, answers, options, how.jobs, how.cluster):
            rows.append(row)
            for warning in row.result.warnings if row.result else ():
                console.tell("warning", f"{row.name}: {warning}")
            if how.json:
                console.show_json(row.to_json())
            else:
                console.show([printable(f"{row.name}: {row.statement}")])
            advance(contents.length)
    report = GradeReport(tuple(rows))
    unpaired = report.counts["missing"] + report.counts["extra"]
    if unpaired and answers and answers[0].name is None:
        console.tell("warning", "answers and puzzles differ in number, so their order may pair them wrongly")
    if how.json:
        console.show_json({"name": "summary", **report.to_json()})
    else:
        console.show([report.statement])
    raise Exit(report.status)


def _ask(
    question: Callable[..., Any],
    result_class: type["Finding"],
    given: Input,
    solving: Solving,
    how: Batch,
    draw: Path | None,
    force: bool,
    output: Path | None = None,
    **own: Any,
) -> None:
    """Show each finding. Its picture is saved at `draw`, and its minimized puzzle at `output`."""
    contents = asking.read(given.puzzle)
    picture_format = "svg"
    if draw and not contents.is_collection:
        from encoders.analysis.publish.pictures import format_of

        picture_format = format_of(format_suffix(draw), ("svg", "png"))
    pictures = asking.OutputPaths(draw, contents, force) if draw else None
    puzzles = asking.OutputPaths(output, contents, force) if output else None

    def save(name: str, finding: Any) -> dict[str, str]:
        saved = {}
        if puzzles and finding.minimized:
            saved["file"] = puzzles.save(name, ".toml", [write_toml(finding.minimized)])
        if pictures:
            picture = encoders.draw(finding, to=picture_format)
            for warning in picture.warnings:
                console.tell("warning", warning)
            saved["picture"] = pictures.save(name, ".svg", picture.content)
        return saved

    view = asking.View(
        lambda _, finding: finding.statement,
        lambda _, finding: views.finding(finding),
        save,
        result_class.blank_json,
    )
    asking.answer(question, contents, how, view, asking.keywords(solving, given, **own))
