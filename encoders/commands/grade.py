"""grade --answers."""

from pathlib import Path

from typer import Exit

from encoders.analysis.datasets.grading import GradeReport, graded
from encoders.commands import asking, console
from encoders.commands.options import Batch, Input, Solving
from encoders.errors import printable
from encoders.formats.collections.answers import read_answers


def grade_collection(given: Input, file: Path, solving: Solving, how: Batch) -> None:
    """Show a line for each puzzle and each extra answer, and then the summary."""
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
