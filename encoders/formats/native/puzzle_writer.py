"""Writing the puzzle file, laid out for a person to edit."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from encoders.errors import printable
from encoders.formats.drawings.legend import usual_kinds
from encoders.formats.grids import text_grid
from encoders.formats.native.puzzle_file import FORMAT, TEXTS
from encoders.formats.native.rule_entries import key_for_a_string
from encoders.formats.native.style_blocks import block_of, undecided_styles
from encoders.model.cell import Cells, names
from encoders.model.fields import fields_of, keys_of, plain
from encoders.model.layout import Layout, usual_box_shape
from encoders.model.puzzle import Puzzle
from encoders.model.rule import COMMON_KEYS, ORIGIN_KEYS, Origin, Rule
from encoders.model.styles import Guess, id_for
from encoders.model.verdict_scope import guess_behind
from encoders.rules.digits.composites import AnyOf
from encoders.rules.digits.givens import Givens
from encoders.rules.lint import broken_guesses

_WIDTH = 100
_CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class _Remarked(dict[str, Any]):
    """An entry with a comment, which only TOML can show."""

    remark = ""


def to_table(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle in the shape of the file, without whatever has its default."""
    table: dict[str, Any] = {"format": FORMAT}
    table |= {key: getattr(puzzle, key) for key in TEXTS if getattr(puzzle, key)}
    if puzzle.reading.sentences:
        table["sentences"] = list(puzzle.reading.sentences)
    if puzzle.reading.no_rule_guessed:
        table["guessed"] = True
    table |= _layout_table(puzzle.layout)
    if puzzle.code:
        table["code"] = list(puzzle.code)
    if puzzle.fog:
        table["fog"] = {key: value for key, value in plain(puzzle.fog).items() if value}
    rules = list(puzzle.rules)
    if rules and isinstance(rules[0], Givens) and _fits_a_text_grid(rules[0]):
        table["givens"] = text_grid.write_givens(rules[0].digits, puzzle.layout)
        del rules[0]
    if not puzzle.layout.has_digits(puzzle.solution.values()):
        table["solution"] = plain(puzzle.solution)  # In a text grid, a 0 would be a blank.
    elif puzzle.solution:
        table["solution"] = text_grid.write_givens(puzzle.solution, puzzle.layout)
    if puzzle.definitions:
        table["definitions"] = dict(puzzle.definitions)
    return table | {"rules": _entries(rules, broken_guesses(puzzle))}


def _fits_a_text_grid(givens: Givens) -> bool:
    return not givens.rule_id and givens.origin == Origin() and {cell.group for cell in givens.digits} == {""}


def _entries(rules: Sequence[Rule], remarks: Mapping[Guess, str]) -> list[dict[str, Any]]:
    """Successive rules of one kind, id and origin make one entry, which lists their clues."""
    entries: list[dict[str, Any]] = []
    for _, alike in groupby(rules, lambda rule: (rule.full_kind, rule.rule_id, rule.origin)):
        first, *others = group = list(alike)
        kind, origin = type(first.on_digits), first.origin
        tables = [rule_table(rule) for rule in group]
        if (others and first.rule_id) or ((others or origin.style) and _reads_well_as_clues(kind)):
            tables = [_merged(tables, kind, origin)]
        if origin.guessed and (remark := remarks.get(guess_behind(first))):
            tables[0] = remarked = _Remarked(tables[0])
            remarked.remark = remark
        entries += tables
    return entries


def _reads_well_as_clues(kind: type[Rule]) -> bool:
    return {"clues", "rules", "name"}.isdisjoint(keys_of(kind))


def _merged(tables: list[dict[str, Any]], kind: type[Rule], origin: Origin) -> dict[str, Any]:
    """The keys that all the tables share, and a clue of the others for each."""
    shared = {key: value for key, value in tables[0].items() if all(t.get(key) == value for t in tables)}
    if origin.guessed:  # What the marks give goes with the clues, so that the rest is the guess.
        kept = {"kind", *COMMON_KEYS, *origin.settings}
        shared = {key: value for key, value in shared.items() if key in kept}
    elif len(tables) == 1:
        required = {field.key for field in fields_of(kind) if field.required}
        shared = {key: value for key, value in shared.items() if key not in required}
    clues: list[object] = []
    for table in tables:
        own = {key: value for key, value in table.items() if key not in shared}
        clues.append(own["cells"] if list(own) == ["cells"] == [key_for_a_string(kind)] else own)
    return shared | {"clues": clues}


def rule_table(rule: Rule) -> dict[str, Any]:
    table: dict[str, Any] = {"kind": rule.kind}
    if rule.rule_id:
        table["id"] = rule.rule_id
    table |= {key: plain(value) for key in ORIGIN_KEYS if (value := getattr(rule.origin, key))}
    for field, value in rule.field_values():
        is_guessed = field.key in rule.origin.settings and value is not None
        if (value != field.default or is_guessed) and field.key != "rules":
            table[field.key] = names(value) if field.hint == Cells else plain(value)
    if "clues" in table:
        table["clues"] = table.pop("clues")  # The long list reads best last.
    if isinstance(rule, AnyOf):
        table["rules"] = [rule_table(choice) for choice in rule.parts()]
    elif hasattr(rule, "rules"):
        table["rules"] = _entries(rule.parts(), {})
    return table


def _layout_table(layout: Layout) -> dict[str, Any]:
    shape = usual_box_shape(*layout.grid_shape) if layout.houses and not layout.region_size else None
    table: dict[str, Any] = {
        "size": layout.height if layout.height == layout.width else [layout.height, layout.width]
    }
    if layout.grids or layout.digits != range(1, max(layout.height, layout.width) + 1):
        table["digits"] = layout.digit_span
    if layout.grids:
        table["grids"] = plain(layout.grids)
    if not layout.houses:
        table["houses"] = False
    if layout.boxes and not (shape and layout.has_boxes_of(shape)):
        key = "boxes" if layout.region_size else "regions"
        table[key] = text_grid.write_givens(layout.box_numbers, layout)
    elif shape and not layout.boxes:
        table["boxes"] = False
    if layout.region_size:
        table["regions"] = "deduced"
    if layout.region_size not in (0, max(layout.grid_shape)):
        table["region_size"] = layout.region_size
    if layout.extra:
        table["extra"] = {
            name: columns if rows == 1 else [rows, columns] for name, (rows, columns) in layout.extra.items()
        }
    return table


def write_toml(puzzle: Puzzle) -> str:
    lines = [*_opening_comments(puzzle), *table_lines(to_table(puzzle))]
    for style in undecided_styles(puzzle):
        kinds = usual_kinds(style, puzzle.layout)
        such_as = f", such as {' or '.join(kinds[:2])}" if kinds else ""
        advice = f"Needs a `require`, a rule that reads `{id_for(style.name)}`, or another kind{such_as}."
        if style.awaiting_values:
            advice = "Needs to know what a cell is worth: define value(c) under [definitions]."
        lines += ["", *_comment(advice), "[[rules]]", *assignments(block_of(style, puzzle.layout))]
    if not puzzle.definitions and any(style.awaiting_values for style in puzzle.styles):
        lines += ["", "[definitions]", '# "value(c)" = "2 * c if shaded(c) else c"']
    return "\n".join(lines) + "\n"


def _opening_comments(puzzle: Puzzle) -> Iterator[str]:
    """Whoever edits the file is told what was left to do when it was written."""
    if puzzle.reading.no_rule_guessed:
        yield from _comment("No rule was guessed. Once this file has all the rules, delete `guessed`.")
    elif puzzle.reading.is_guess:
        yield from _comment("Check each rule that is marked as guessed, and delete that mark to confirm it.")
    if puzzle.reading.is_guess or puzzle.ignored:
        for note in replace(puzzle.reading, guessed=(), no_rule_guessed=False).notes():
            yield from _comment(note)
        yield ""


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="#   ", break_on_hyphens=False)


def table_lines(table: Mapping[str, Any], path: str = "rules") -> Iterator[str]:
    """A table's own keys, then its nested rules."""
    nested = table.get("rules", ())
    is_implied = bool(nested) or path == "rules"
    own = {key: value for key, value in table.items() if key != "rules" or not is_implied}
    definitions = own.pop("definitions", None) if path == "rules" else None
    yield from assignments(own)
    if definitions:
        yield from ["", "[definitions]", *assignments(definitions)]
    for rule in nested:
        remark = _comment(printable(rule.remark)) if isinstance(rule, _Remarked) else []
        yield from ["", *remark, f"[[{path}]]", *table_lines(rule, f"{path}.rules")]


def assignments(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        line = f"{_toml_key(key)} = {toml_value(value)}"
        if len(line) > _WIDTH and isinstance(value, list):
            # Wrap between items only, by hiding the spaces inside them.
            items = " ".join(toml_value(item).replace(" ", "\0") + "," for item in value)
            body = textwrap.fill(
                items,
                _WIDTH,
                initial_indent="  ",
                subsequent_indent="  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
            line = f"{key} = [\n{body}\n]".replace("\0", " ")
        yield line


def _toml_key(key: object) -> str:
    return str(key) if re.fullmatch(r"[\w-]+", str(key), re.ASCII) else _json_text(str(key))


def toml_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, str) and re.fullmatch(r"[\w .\n]*\n", value):
        return f'"""\n{value}"""'
    return _json_text(value)  # TOML takes JSON's numbers, Booleans and strings.


def write_json(puzzle: Puzzle) -> str:
    table = to_table(puzzle)
    table["rules"] += [block_of(style, puzzle.layout) for style in undecided_styles(puzzle)]
    return _json_text(table) + "\n"


def _json_text(value: object) -> str:
    """Letters of any script stay readable, and what a terminal would obey is escaped."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
