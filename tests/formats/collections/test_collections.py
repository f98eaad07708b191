import json

import pytest

from encoders import InputError, check
from encoders.analysis import batch
from encoders.formats.collections.collection import open_source
from encoders.formats.loading import parse

PUZZLES = [
    ".9..3...57..18......5.9.8412...51498...2...3...48.9.5.473..6......5..6.......8.79",
    "..36.78.9.....1463....4...5....962..9.7.2.....685....4..4.6.....56..93.2.7..3.6.8",
]
SOLUTIONS = [
    "891634725742185963635792841267351498589247136314869257473916582928573614156428379",
    "413657829725981463689342175541896237937124586268573914394268751856719342172435698",
]


def rows(line):
    return [line[start : start + 9] for start in range(0, 81, 9)]


def banded(line):
    lines = [" ".join(row) for row in rows(line)]
    return "\n".join([*lines[:3], "", *lines[3:6], "", *lines[6:]])


def each(template, above="", below="", between="\n"):
    """Both puzzles, written by a template."""
    texts = (
        template.format(
            n=number,
            p=puzzle,
            s=solution,
            spaces=puzzle.replace(".", " "),
            cells=",".join(puzzle.replace(".", "0")),
            nested=[[int(symbol) for symbol in row] for row in rows(puzzle.replace(".", "0"))],
            block="\n".join(rows(puzzle)),
            solved="\n".join(rows(solution)),
            banded=banded(puzzle),
            sheet="\n".join(",".join(row).replace(".", "") for row in rows(puzzle)),
        )
        for number, (puzzle, solution) in enumerate(zip(PUZZLES, SOLUTIONS, strict=True), 1)
    )
    return above + between.join(texts) + below + "\n"


def read(text):
    entries = list(open_source(text).entries)
    assert [entry.fault for entry in entries if entry.fault] == []
    return [parse(entry.text) for entry in entries]


WITHOUT_SOLUTIONS = {
    "count above": each("{p}", "2\n"),
    "one named column": each("{p}", "puzzle\n"),
    "hash and rating": each("00000000000000{n}0 {p}  2.3"),
    "hodoku": each(":0000:x:{p}:::"),
    "a column for each cell": each("{cells}", ",".join(f"cell{number}" for number in range(81)) + "\n"),
    "titled lines": each("Puzzle {n}\n{p}"),
    "blocks": each("{block}", between="\n\n"),
    "blocks that touch": each("{block}"),
    "titled blocks": each("Grid 0{n}\n{block}"),
    "numbered blocks": each("{n}\n{block}"),
    "ruled blocks": each("{block}", between="\n=========\n"),
    "banded blocks": each("{banded}", between="\n\n\n"),
    "sheets": each("{sheet}", between="\n,,,,,,,,\n"),
    "nested lists": each("{nested}"),
    "xml": each('<game data="{p}"/>', "<opensudoku>\n<name>Two</name>\n", "</opensudoku>"),
    "json strings": each('"{p}"', "[\n", "\n]", ",\n"),
    "json grids": each("{nested}", "[", "]", ","),
}
WITH_SOLUTIONS = {
    "header": each("{n},{p},{s},32", "id,puzzle,solution,clues\n"),
    "title and header": each("{p};{s}", "My puzzles;\n;\nquizzes;solutions\n"),
    "solution first": each('"{s}"\t"{p}"', "a\tb\n"),
    "spaces as blanks": each("{spaces},{s}", "puzzle,solution\n"),
    "quoted blocks": each('"{block}","{solved}"', "puzzle,solution\n"),
    "quoted lists": each('"{nested}",{s}', "puzzle,solution\n"),
    "fenced": each("{p},{s}", "```csv\npuzzle,solution\n", "\n```"),
    "colons": each("{p}:1:{s}"),
    "markdown": each("| {p} | {s} |", "| puzzle | solution |\n|---|---|\n"),
    "json lines": each('{{"board": "{p}", "solution": "{s}", "rows": 9}}'),
    "json document": each('{{"grid": {nested}, "answer": "{s}"}}', '{"puzzles": [', "]}", ","),
    "solved blocks": each("Puzzle {n}\n{block}\nSolution\n{solved}"),
}


@pytest.mark.parametrize("text", WITHOUT_SOLUTIONS.values(), ids=WITHOUT_SOLUTIONS)
def test_both_puzzles_are_found(text):
    assert [puzzle.rules for puzzle in read(text)] == [parse(line).rules for line in PUZZLES]


@pytest.mark.parametrize("text", WITH_SOLUTIONS.values(), ids=WITH_SOLUTIONS)
def test_both_puzzles_are_found_with_their_solutions(text):
    puzzles = read(text)
    assert [puzzle.rules for puzzle in puzzles] == [parse(line).rules for line in PUZZLES]
    assert ["".join(map(str, puzzle.solution.values())) for puzzle in puzzles] == SOLUTIONS


def test_a_solution_column_is_compared_with_ours():
    table = f"puzzle,solution\n{PUZZLES[0]},{SOLUTIONS[0]}\n{PUZZLES[1]},{SOLUTIONS[0]}\n"
    assert [check(puzzle).agrees for puzzle in read(table)] == [True, False]


@pytest.mark.parametrize(
    "broken", [PUZZLES[0][1:], PUZZLES[0][:30], "$" + PUZZLES[0][1:], PUZZLES[0][:40] + " " + PUZZLES[0][41:]]
)
def test_the_solution_never_stands_in_for_a_broken_puzzle(broken):
    with pytest.raises(InputError):
        parse(f"7,{broken},{SOLUTIONS[0]}")


def test_a_row_without_a_puzzle_is_a_fault_of_that_row():
    table = f"puzzle,solution\n{PUZZLES[0]},{SOLUTIONS[0]}\n,{SOLUTIONS[1]}\n"
    faults = [entry.fault for entry in open_source(table).entries]
    assert faults == ["", "line 3 has no field that holds a grid"]


def test_two_puzzles_in_one_record_are_refused():
    with pytest.raises(InputError, match="one puzzle a record"):
        parse(" ".join(PUZZLES))


def test_fields_that_may_state_rules_are_reported():
    puzzle = parse(json.dumps({"board": PUZZLES[0], "rules": "Knights differ.", "cages": [["r1c1"]]}))
    assert (puzzle.rules_text, puzzle.reading.not_applied) == ("Knights differ.", ("1 field (cages)",))


def test_a_short_block_does_not_shift_the_next():
    blocks = ["\n".join(rows(PUZZLES[0])[1:]), "\n".join(rows(PUZZLES[1]))]
    short, whole = open_source("\n\n".join(blocks)).entries
    assert parse(whole.text) == parse(PUZZLES[1])
    with pytest.raises(InputError, match="8 rows"):
        parse(short.text)


def test_sixteen_lines_with_two_readings_are_refused():
    lines = ["." * index + "1" + "." * (15 - index) for index in range(16)]
    with pytest.raises(InputError, match="two readings"):
        open_source("\n".join(lines))


def test_a_broken_first_line_is_no_heading():
    assert len(list(open_source("\n".join([PUZZLES[0][:30], *PUZZLES])).entries)) == 3


def test_a_field_of_regions_makes_a_jigsaw():
    regions = [[1, 1, 1, 2], [1, 3, 2, 2], [3, 3, 3, 2], [4, 4, 4, 4]]
    puzzle = parse(json.dumps({"puzzle": "1..............2", "regions": regions}))
    assert puzzle == parse('regions = "AAAB ACBB CCCB DDDD"\ngivens = "1... .... .... ...2"')


@pytest.mark.parametrize("below", ["", f"{PUZZLES[1]},{SOLUTIONS[1]}\n"])
def test_a_first_row_without_its_puzzle_is_not_read_as_its_solution(below):
    first, *others = open_source(f"puzzle,solution\n,{SOLUTIONS[0]}\n{below}").entries
    assert first.fault == "line 2 has no field that holds a grid"
    assert [entry.fault for entry in others] == ([""] if below else [])


@pytest.mark.parametrize("header", ["", "id,puzzle\n"])
def test_each_skipped_title_is_reported(header, gridproof):
    text = each("{n},{p}", f"My puzzles\nAll are anti-knight\n{header}")
    outcome = gridproof("convert", text, "--json")
    assert len(outcome.rows) == 2
    assert outcome.err.splitlines()[:2] == [
        "warning: this line above the puzzles was not used: 'My puzzles'",
        "warning: this line above the puzzles was not used: 'All are anti-knight'",
    ]


def test_a_python_caller_hears_of_a_skipped_title():
    with pytest.warns(UserWarning, match="not used: 'My puzzles'"):
        batch.each(check, each("{p}", "My puzzles\n"))


def test_the_names_of_columns_are_no_title():
    assert open_source(WITH_SOLUTIONS["header"]).warnings == ()


@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize(
    "row", ["{p},{s}", "{p};{s}", "{p}\t{s}", '"{p}","{s}"', "7,{p},{s},32", "{s},{p}", "| {p} | {s} |"]
)
def test_a_row_without_its_puzzle_is_a_fault_in_a_table_without_a_header(row, position):
    lines = [row.format(p=PUZZLES[0], s=SOLUTIONS[0])]
    lines.insert(position, row.format(p="", s=SOLUTIONS[1]))
    faults = [entry.fault for entry in open_source("\n".join(lines)).entries]
    assert faults.pop(position) == f"line {position + 1} has a solution, but its puzzle is missing or broken"
    assert faults == [""]


@pytest.mark.parametrize("row", [",{s}", ";{s}", '"","{s}"', "7,,{s},32", "7\t\t{s}"])
@pytest.mark.parametrize("rows_in_all", [1, 2])
def test_rows_that_all_lack_their_puzzles_are_refused(row, rows_in_all):
    text = "\n".join(row.format(s=solution) for solution in SOLUTIONS[:rows_in_all])
    entries = list(open_source(text).entries)
    assert len(entries) == rows_in_all
    for entry in entries:
        with pytest.raises(InputError, match="field for its puzzle is empty"):
            parse(entry.text)


@pytest.mark.parametrize("row", ["{s}", "{n},{s}", "{s},"])
def test_full_grids_can_be_checked(row):
    assert [puzzle.rules for puzzle in read(each(row))] == [parse(line).rules for line in SOLUTIONS]


def test_a_puzzle_file_of_two_lines_is_one_puzzle():
    text = 'givens = "1234 3412 2143 432."\nrules = [{ kind = "anti-king" }]\n'
    assert [result.verdict for _, result in batch.each(check, text)] == ["none"]


def test_a_byte_order_mark_does_not_part_a_puzzle_from_its_rules():
    text = '\N{BYTE ORDER MARK}givens = "12.............."\nrules = [{kind = "anti-knight"}]'
    [entry] = open_source(text).entries
    assert "anti-knight" in entry.text
