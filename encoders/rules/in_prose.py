"""A whole puzzle's rules, for a person who has only these words and the picture."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from itertools import pairwise

from encoders.errors import InputError, quoted
from encoders.model.cell import Cell, Cells, is_one_piece
from encoders.model.layout import KING, Layout, step_between
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Badge, Line, Outline, Shade, Shape, look_of
from encoders.rules.bases import listed
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.digits.pairs import Negative, Pair, marks_of
from encoders.rules.in_force import rules_in_force

GRID = "Grid"
"""The heading of the grid's size and digits."""

_LONGEST_QUOTE = 300


def heading_of(rule: Rule | type[Rule]) -> str:
    return rule.kind.capitalize()


def paragraphs(puzzle: Puzzle, hidden: Collection[Cell] = ()) -> dict[str, str]:
    """By heading: the grid, each kind of rule, and the clues that the picture leaves in doubt.

    A clue on `hidden` cells is spelt out only if the picture cannot give it at all.
    """
    layout = puzzle.layout
    statements: dict[str, list[str]] = defaultdict(list)
    statements[GRID] = _about_the_grid(layout)
    for rule in rules_in_force(puzzle):
        statements[heading_of(rule)] += rule.prose(layout).splitlines()
    if marks := _undrawn_exemptions(puzzle):
        named = "; ".join(mark.in_full(layout) for mark in marks)
        statements[heading_of(AnyOf)].append(
            "A rule about neighbours with no mark between them treats these marks as drawn, "
            f"whichever choice holds: {named}."
        )
    if in_doubt := _in_doubt(puzzle, hidden):
        clues = "; ".join(rule.in_full(layout) for rule in in_doubt)
        statements["Clues"].append(f"These may be hard to make out in the picture: {clues}.")
    return {heading: " ".join(dict.fromkeys(said)) for heading, said in statements.items() if said}


def require_no_hidden_cell(
    by_heading: Mapping[str, str], hidden: Collection[Cell], known: Collection[str]
) -> None:
    """Refuse words that would give away a clue under fog. The `known` sentences give none away."""
    hidden_names = set(map(str, hidden))
    for heading, words in by_heading.items():
        for sentence in known:
            words = words.replace(sentence, "")
        if named := [word for word in re.findall(r"\w+", words.lower()) if word in hidden_names]:
            raise InputError(
                f"a link's words must name no cell under fog, but {named[0]} is in this paragraph, "
                f"which a player needs: {quoted(f'{heading}: {words}', _LONGEST_QUOTE)}"
            )


def _about_the_grid(layout: Layout) -> list[str]:
    digits = f"a digit from {layout.digits[0]} to {layout.digits[-1]}"
    statements = [f"Fill each cell of the {layout} grid with {digits}."]
    if layout.grids:
        height, width = layout.grid_shape
        statements += [
            f"It consists of {height}x{width} grids whose top left cells are {listed(layout.grids)}.",
            "Each has its own rows and columns. A place in none of them counts as outside the grid.",
            "A clue beside a row or a column is about the nearest grid.",
        ]
    if not layout.houses:
        statements.append("Digits may repeat anywhere, unless a rule forbids it.")
    if layout.extra:
        statements.append(f"Each of the extra cells {listed(layout.extra)} also holds {digits}.")
    return statements


def _undrawn_exemptions(puzzle: Puzzle) -> list[Rule]:
    """The marks that lift a negative rule from their edge although they are only one of several choices."""
    drawn = list(_drawn(puzzle.bound_rules))
    negatives = [rule.on_digits for rule in puzzle.all_rules() if isinstance(rule.on_digits, Negative)]
    undrawn = {rule: mark for rule, mark in marks_of(puzzle) if rule not in drawn}
    return [rule for rule, mark in undrawn.items() if any(each.is_spared_by(mark) for each in negatives)]


def _in_doubt(puzzle: Puzzle, hidden: Collection[Cell]) -> list[Rule]:
    """The rules with a mark that looks like another kind's, runs into another, or hides its own extent."""
    marks = [(rule, shape) for rule in _drawn(puzzle.bound_rules) for shape in rule.shapes(puzzle.layout)]
    kinds_with: dict[Hashable, set[str]] = defaultdict(set)
    rules_at: dict[tuple[Hashable, Cell], set[int]] = defaultdict(set)
    for rule, shape in marks:
        kinds_with[look_of(shape)].add(rule.kind)
        for place in _places_taken(shape):
            rules_at[place].add(id(rule))
    in_doubt = []
    for rule, shape in marks:
        look = look_of(shape)
        looks_like_another = look is not None and len(kinds_with[look]) > 1
        meets_another = any(len(rules_at[place]) > 1 for place in _places_taken(shape))
        is_in_pieces = isinstance(shape, Outline) and _hides_its_extent(shape)
        needs_words = looks_like_another or is_in_pieces or _is_distant_pair(rule)
        words_would_help = meets_another or _hides_its_extent(shape)
        if needs_words or (words_would_help and _is_in_sight(rule, puzzle.layout, hidden)):
            in_doubt.append(rule)
    return list(dict.fromkeys(in_doubt))


def _is_in_sight(rule: Rule, layout: Layout, hidden: Collection[Cell]) -> bool:
    return not any(cell in hidden for cell in rule.cells_concerned(layout))


def _drawn(rules: Iterable[Rule]) -> Iterator[Rule]:
    """An all-of has no mark of its own: the picture shows its parts."""
    for rule in rules:
        if isinstance(rule, AllOf):
            yield from _drawn(rule.rules)
        else:
            yield rule


def _is_distant_pair(rule: Rule) -> bool:
    """A pair with an extra cell need not share an edge for its mark to stand on."""
    if not isinstance(mark := rule.on_digits, Pair):
        return False
    first, second = mark.cells
    return first.group != second.group or first.distance(second) != 1


def _places_taken(shape: Shape) -> list[tuple[Hashable, Cell]]:
    """Where a second mark of its sort (for a line, of its colour) would hide it or be confused with it."""
    if isinstance(shape, Badge):
        return [((Badge, frozenset(shape.cells)), min(shape.cells))]
    if isinstance(shape, Shade):
        return [(Shade, cell) for cell in shape.cells]
    if isinstance(shape, Outline):
        return [(Outline, cell) for cell in shape.cells]
    if isinstance(shape, Line):
        # Lines may share a bulb or a circle, which shows that both begin there.
        cells = shape.cells[1:] if shape.start else shape.cells
        return [(shape.colour, cell) for cell in cells]
    return []


def _hides_its_extent(shape: Shape) -> bool:
    if isinstance(shape, Outline):
        return _repeats(shape.cells) or not is_one_piece(shape.cells)
    if isinstance(shape, Line):
        steps = (step_between(a, b) for a, b in pairwise(shape.cells))
        return _repeats(shape.cells) or any(step not in KING for step in steps)
    return False


def _repeats(cells: Cells) -> bool:
    return len(set(cells)) < len(cells)
