"""Texts in which several grids stand one below the other, each over several lines."""

import re
from collections import Counter
from dataclasses import dataclass, field

from encoders.errors import InputError
from encoders.formats.grids import text_grid
from encoders.formats.grids.lines import cells_of, is_comment, is_prose, is_ruler
from encoders.formats.grids.rule_names import names_a_rule
from encoders.formats.records import one_liners, records
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.givens import Givens

_NUMBER = re.compile(r"\d{1,3}[.:)]?")
_BLOCKS_TO_RECOGNISE = 6


@dataclass
class _Block:
    """The lines of what may be one grid, and the words above them, such as a title."""

    number: int
    """The number of its first line."""
    words: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.words[0].strip("# \t,;") if self.words else f"line {self.number}"

    @property
    def text(self) -> str:
        return "\n".join([*self.words, *self.lines])

    @property
    def rows(self) -> list[str]:
        return [line for line in self.lines if not is_ruler(line) and not is_comment(line)]


def split(text: str) -> list[tuple[str, str]]:
    """Each puzzle's name and text, or nothing if the text is not several grids."""
    paragraphs, closing_words = _paragraphs(text_grid.without_players_sections(text))
    blocks = paragraphs if _are_grids(paragraphs) else _cut_by_count(paragraphs)
    if not _are_grids(blocks) or _grid_in(text):
        return []
    blocks[-1].lines.extend(closing_words)
    heading = [f"# {line}" for line in _heading(blocks) if names_a_rule(line)]
    for block in blocks[1:]:
        block.lines.extend(heading)
    parts: list[tuple[str, str]] = []
    unsolved = None
    for block in blocks:
        if unsolved and (joined := _with_second_grid(unsolved, block)):
            parts[-1] = parts[-1][0], joined
            unsolved = None
        else:
            parts.append((block.name, block.text))
            unsolved = block
    return parts


def _heading(blocks: list[_Block]) -> list[str]:
    """The words at the top that the second grid has no match for. They speak of all the grids."""
    first, second = blocks[0].words, blocks[1].words
    return first[: max(0, len(first) - len(second))]


def _paragraphs(text: str) -> tuple[list[_Block], list[str]]:
    """The runs of rows, each with the words above it, and the words below the last."""
    lines = text.splitlines()
    paragraphs: list[_Block] = []
    words: list[str] = []
    in_paragraph = False
    for number, line in enumerate(lines, 1):
        is_spaces_for_a_row = in_paragraph and len(line) >= 4 and not line.strip(" ")
        if line.startswith("```") or not (line.strip(" \t,;") or is_spaces_for_a_row):
            in_paragraph = False
        elif is_comment(line) or is_prose(line, len(lines)) or _NUMBER.fullmatch(line):
            words.append(line)
            in_paragraph = False
        elif in_paragraph:
            paragraphs[-1].lines.append(line)
        elif not is_ruler(line) or "+" in line or not line.isascii():
            paragraphs.append(_Block(number, words, [line]))
            words, in_paragraph = [], True
    return paragraphs, words


def _cut_by_count(paragraphs: list[_Block]) -> list[_Block]:
    """For grids with nothing between them, or with empty lines inside: as many rows as a row has cells."""
    rows = [row for paragraph in paragraphs for row in paragraph.rows]
    if len(rows) < 8:
        return []
    [(side, _)] = Counter(len(cells_of(row)) for row in rows[:100]).most_common(1)
    if side < 4 or len(rows) % side:
        return []
    blocks: list[_Block] = []
    rows_to_come = 0
    for paragraph in paragraphs:
        if paragraph.words and rows_to_come:
            return []
        for offset, line in enumerate(paragraph.lines):
            if not rows_to_come and not is_ruler(line):
                is_first = all(map(is_ruler, paragraph.lines[: min(offset, 2)]))
                blocks.append(_Block(paragraph.number + offset, paragraph.words if is_first else []))
                rows_to_come = side
            if rows_to_come:
                blocks[-1].lines.append(line)
            if not is_ruler(line):
                rows_to_come -= 1
    return blocks


def _are_grids(blocks: list[_Block]) -> bool:
    """Whether at least half of the first blocks are grids. The others may be puzzles with a mistake."""
    if len(blocks) < 2:
        return False
    first = blocks[:_BLOCKS_TO_RECOGNISE]
    grids = [block for block in first if _grid_in(block.text) is not None]
    return len(grids) >= len(first) / 2


def _grid_in(text: str) -> Puzzle | None:
    try:
        puzzle = text_grid.read(text)
    except InputError:
        return None
    return puzzle if puzzle.layout.height >= 4 else None


def _with_second_grid(first: _Block, second: _Block) -> str | None:
    """One text for both, if the second grid is the first one's solution or its regions."""
    if re.search(r"[.*_?]", "".join(second.rows)) or _is_solved(first.text):
        return None
    if _is_solved(second.text):
        record = {"puzzle": "\n".join(first.lines), "solution": "\n".join(second.lines)}
        if first.words:
            record["title"] = first.words[0]
            record["rules"] = "\n".join(first.words[1:])
        record["heading"] = "\n".join(filter(is_comment, first.lines))
        return records.as_text(record)
    both = "".join("".join(first.rows + second.rows).split())
    try:
        comments = [f"# {line}" for line in first.words]
        return "\n".join([*comments, both]) if one_liners.two_grids(both) else None
    except InputError:
        return None


def _is_solved(text: str) -> bool:
    puzzle = _grid_in(text)
    if puzzle is None:
        return False
    given = sum(len(rule.digits) for rule in puzzle.rules if isinstance(rule, Givens))
    return given == len(puzzle.layout.cells)
