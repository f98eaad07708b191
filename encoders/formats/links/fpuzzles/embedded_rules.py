"""The rules that our own links carry as data, in the puzzle file's tables, where players do not see them.

An editor may change the puzzle and keep the data, so the data counts only while its hash fits the link.
Anyone can work that hash out. The data is therefore as untrusted as any file, and a warning tells of its use.
"""

import ast
import hashlib
import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from encoders.errors import InputError
from encoders.formats.links.fpuzzles.reader import EMBEDDED_RULES
from encoders.formats.links.sketch import Entry
from encoders.formats.native.puzzle_file import from_table
from encoders.formats.native.puzzle_writer import to_table
from encoders.language.parsing import parse, parse_definition
from encoders.model.fields import plain, typed
from encoders.model.puzzle import Puzzle
from encoders.model.verdict_scope import sentences
from encoders.rules import registry
from encoders.rules.expressions.custom import Custom, is_read
from encoders.rules.expressions.names import names_of
from encoders.rules.expressions.on_values import OnValues


def embed(data: Entry, puzzle: Puzzle) -> Entry:
    """The f-puzzles data of a puzzle, with its rules added if a file can name them all."""
    if not all(map(registry.can_name, puzzle.all_rules())):
        return data
    # The link's prose is the setter's, and then our own words for the rules.
    embedded = {"puzzle": _table_of(puzzle), "our_words_from": len(puzzle.rules_text)}
    return {**data, EMBEDDED_RULES: {**embedded, "hash": _hash_of(data, embedded)}}


def has_unshown_expression(puzzle: Puzzle) -> bool:
    """Whether players see a rule's text in place of its expression, which may be the answer to a riddle."""
    return any(isinstance(rule, Custom) and rule.text and rule.require for rule in puzzle.all_rules())


def read(data: Entry, shown: Puzzle) -> Puzzle:
    """The embedded rules, with the texts, fog and solution of the puzzle that the link shows."""
    embedded = data[EMBEDDED_RULES]
    if not isinstance(embedded, dict) or not isinstance(embedded.get("puzzle"), dict):
        raise InputError("they are mangled")
    if embedded.get("hash") != _hash_of(_without(data, EMBEDDED_RULES), _without(embedded, "hash")):
        raise InputError("the link has been changed since they were written")
    table = embedded["puzzle"] | {
        "title": shown.title,
        "author": shown.author,
        "rules_text": shown.rules_text,
        "solution": plain(shown.solution),
        "fog": plain(shown.fog) if shown.fog else None,
    }
    puzzle = from_table(table)
    our_words = str(data.get("ruleset", shown.rules_text))[typed(embedded, "our_words_from", int, 0) :]
    kinds = ", ".join(dict.fromkeys(rule.full_kind for rule in puzzle.rules)) or "none"
    warning = f"the grid and its rules ({kinds}) were read from data in the link, not from its picture"
    reading = replace(
        puzzle.reading,
        sentences=tuple(dict.fromkeys([*puzzle.reading.sentences, *sentences(our_words)])),
        warnings=(warning, *puzzle.warnings),
    )
    return replace(puzzle, reading=reading)


def _without(table: Entry, left_out: str) -> Entry:
    return {key: value for key, value in table.items() if key != left_out}


def _hash_of(data: Entry, embedded: Entry) -> str:
    """JavaScript may reorder keys and writes 1.0 as 1, so neither changes the hash."""
    try:
        in_floats = json.loads(json.dumps([data, embedded]), parse_int=float)
        return hashlib.sha256(json.dumps(in_floats, sort_keys=True).encode()).hexdigest()
    except RecursionError:
        raise InputError("the link is nested too deeply") from None


def _table_of(puzzle: Puzzle) -> dict[str, Any]:
    """Only what the rules need, since anything else may be a note that gives the answer away."""
    prose = set(sentences(puzzle.rules_text))
    reading = replace(puzzle.reading, sentences=[each for each in puzzle.reading.sentences if each in prose])
    bare = Puzzle(puzzle.layout, puzzle.rules, definitions=_definitions_in_use(puzzle), reading=reading)
    table = to_table(bare)
    _remove_notes(table["rules"], prose, bare)
    return table


def _remove_notes(entries: list[dict[str, Any]], prose: Collection[str], puzzle: Puzzle) -> None:
    """Take out the comments in expressions, ids that nothing reads, and sentences that the prose lacks."""
    for entry in entries:
        if "id" in entry and not is_read(entry["id"], puzzle):
            del entry["id"]
        if entry["kind"] == Custom.kind and "require" in entry:
            entry["require"] = _without_comments(entry["require"])
        for key in entry.keys() & {"sentences", "partly"}:
            entry[key] = [sentence for sentence in entry[key] if sentence in prose]
        _remove_notes(entry.get("rules", []), prose, puzzle)


def _definitions_in_use(puzzle: Puzzle) -> dict[str, str]:
    known = names_of(puzzle).scope.definitions
    used = []
    for rule in puzzle.all_rules():
        if isinstance(rule, OnValues):
            used.append("value")
        used += [parse_definition(*each).name for each in rule.definitions().items()]
        if isinstance(rule, Custom) and rule.require is not None:
            used += parse(rule.require).names()
    for name in used:
        if name in known:
            used += [each for each in known[name].body.names() if each not in used]
    return {
        heading: _without_comments(text)
        for heading, text in puzzle.definitions.items()
        if parse_definition(heading, text).name in used
    }


def _without_comments(expression: str) -> str:
    return ast.unparse(parse(expression).tree) if "#" in expression else expression
