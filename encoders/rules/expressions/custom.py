"""The custom rule, which a setter states as an expression."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from typing import Annotated, NamedTuple, Self

from encoders.core.encoder import Encoder
from encoders.errors import InputError, at, printable, quoted
from encoders.language.checking import check
from encoders.language.expression import Expression
from encoders.language.labels import for_label
from encoders.language.parsing import parse
from encoders.language.scope import Bindings, Scope
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.clues import Clue, ClueSet, HasOwnClues, NoClues, WholeRule
from encoders.model.fields import cells_in
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import CELLS_IN_A_NAME, Example, Rule
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.drawing import Figure, colour_for, figure_for, in_palette, shapes_of, text_on
from encoders.rules.expressions.names import Names, names_of
from encoders.rules.expressions.shared_clues import CluesById, ListsClues, id_in


class _Case(NamedTuple):
    """One time that a rule's expression must be true. `place` is what errors call it."""

    place: str
    expression: Expression
    bindings: Bindings


class Custom(ListsClues, HasOwnClues):
    """A rule of your own, stated as an expression that is true for each of its clues.

    The expression reads a clue's cells as `cells`, the first of them as `cell`, its number as `clue`
    and its text as `label`. Without clues it must be true once. Without `require` the rule only draws
    its clues.
    """

    kind = "custom"
    examples = (
        Example(
            clues=[{"cells": "r1c1 r1c2", "clue": 6}, {"cells": "r2c3 r3c3", "clue": 8}],
            require="product(cells) == clue",
            name_="product cage",
            text="The digits in a cage multiply to its number.",
            shape="cage",
        ),
        Example(Layout(2, 3), require="r1c1 + r2c3 > 2 * r1c2"),
    )

    clues: Annotated[
        tuple[ClueTable, ...] | str,
        'each is a string of cells or a table such as { cells = "r1c1 r1c2", clue = 7 }; '
        "or the id of the rule whose clues it shares",
    ] = ()
    require: Annotated[str | None, "the expression"] = None
    name_: Annotated[str, "what messages and the workbench call it"] = ""
    text: Annotated[str, "the rule in words, for solvers"] = ""
    shape: Annotated[Figure | None, "how each clue is drawn"] = None
    colour: Annotated[str | None, "the colour of that shape, as a CSS name such as gold, or #RRGGBB"] = None
    _names: Names | None = field(default=None, kw_only=True, repr=False, compare=False)

    def validate(self, layout: Layout) -> None:
        for table in () if isinstance(self.clues, str) else self.clues:
            table.cells_on(layout)  # It refuses a place that this grid lacks.
        if self.colour:
            in_palette(self.colour)
        if self.require is None and not self.clues:
            raise InputError("it has neither 'require' nor 'clues', so it does nothing")

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        bound = replace(self, _names=names_of(puzzle))
        bound._check(puzzle.layout)
        return bound

    def _check(self, layout: Layout) -> None:
        with at(self.heading()):
            tables, expression = self._tables(), self._expression()
        if expression is None:
            return
        self._require_clear_names(expression, layout, tables)
        cases = list(self._cases(layout))
        first_with = {frozenset(case.bindings): case for case in reversed(cases)}
        # If all clues give the same names, then a mistake lies with the expression and with none of them.
        for bound, case in first_with.items():
            with at(case.place if len(first_with) > 1 else self.heading()):
                check(case.expression, self._scope(layout), bound)

    def _require_clear_names(
        self, expression: Expression, layout: Layout, tables: Sequence[ClueTable]
    ) -> None:
        """If one of the file's names hid what a clue gives, the clue would be dropped in silence."""
        given = {name for table in tables for name in table.bindings(layout)} - {"index"}
        for name in self._scope(layout).own_names():
            if name in given and name in _words(expression):
                raise InputError(
                    f"{self.heading()}: {quoted(name)} comes from each clue, but the file also has "
                    "a definition, a layer or an id of that name; rename that"
                )

    def encode(self, encoder: Encoder, board: Board) -> None:
        from encoders.language.compiler.compilation import require

        for place, expression, bindings in self._cases(board.layout):
            encoder.comment("{}", place)
            with at(place):
                require(expression, self._scope(board.layout), bindings, encoder, board)

    def holds(self, solution: Solution) -> bool:
        from encoders.language.plain.evaluation import holds

        for place, expression, bindings in self._cases(solution.layout):
            with at(place):
                if not holds(expression, self._scope(solution.layout), bindings, solution):
                    return False
        return True

    def _expression(self) -> Expression | None:
        return None if self.require is None else parse(self.require)

    def _scope(self, layout: Layout) -> Scope:
        return self._names.scope if self._names else names_of(Puzzle(layout)).scope

    def _cases(self, layout: Layout) -> Iterator[_Case]:
        tables, expression = self._tables(), self._expression()
        if expression is None:
            return
        if not tables:
            yield _Case(self.heading(), expression, {})
        hidden = set(self._scope(layout).own_names())
        for table in _numbered(tables):
            with at(self.heading(table)):
                own = expression if "label" in table.others else for_label(expression, text_on(table))
            given = table.bindings(layout)
            if own is not expression:  # It can tell by the label which clues have a number.
                given.setdefault("clue", ())
            standard = {name: value for name, value in given.items() if name not in hidden}
            yield _Case(self.heading(table), own, {**standard, **table.others})

    def heading(self, table: ClueTable | None = None) -> str:
        """What errors and warnings call it, or one of its clues."""
        name = f"the rule {quoted(self.name_)}" if self.name_ else f"the {self.kind} rule"
        return f"{name} {table.where(CELLS_IN_A_NAME)}".rstrip() if table else name

    def clue_tables(self, by_id: CluesById) -> Sequence[ClueTable]:
        return by_id.to_borrow(self.clues) if isinstance(self.clues, str) else self.clues

    def _tables(self) -> Sequence[ClueTable]:
        if not isinstance(self.clues, str):
            return self.clues
        if self._names is None:
            raise InputError(f"only its puzzle knows the clues with the id {quoted(self.clues)}")
        return self.clue_tables(self._names.clues)

    def clue_set(self, layout: Layout) -> ClueSet:
        if self.require is None and not self.rule_id:
            return NoClues(self, layout)  # It is only a drawing, and nothing reads it.
        if tables := self._tables():
            parts = [replace(self, clues=(table,)) for table in _numbered(tables)]
            return EachClue(self, layout, tables, parts, is_numbered="index" in _words(self._expression()))
        return WholeRule(self, layout)

    def with_clues(self, tables: Sequence[ClueTable]) -> Rule | None:
        return self.with_field("clues", tables) if tables else None

    def text_not_applied(self, puzzle: Puzzle) -> str:
        """A rule that lends its clues to other rules leaves it to them to apply its text."""
        if self.require is not None or not self.text or (self.rule_id and is_read(self.rule_id, puzzle)):
            return ""
        return " ".join(self.text.split())

    def cells_concerned(self, layout: Layout) -> Cells:
        """Those of its clues, or else those that its expression names."""
        cells = [cell for table in self._tables() for cell in (*table.cells_on(layout), *cells_in(table))]
        if not cells:
            named = map(Scope(layout).cell_named, _words(self._expression()))
            cells = sorted(cell for cell in named if cell and cell in layout)
        return tuple(dict.fromkeys(cells))

    def name(self, layout: Layout) -> str:
        tables = self._tables()
        name = printable(self.name_)
        if len(tables) == 1:
            return f"the {name or f'{self.kind} clue'} {_described(tables[0], CELLS_IN_A_NAME)}".rstrip()
        if name:
            return f"the rule {name}"
        return f"the {self.kind} rule {quoted(printable(self.require or self.text))}"

    def in_full(self, layout: Layout) -> str:
        if not (tables := self._tables()):
            return self.name(layout)
        name = printable(self.name_) or f"{self.kind} clue"
        return f"the {name} {'; '.join(map(_described, tables))}"

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        tables = self._tables()
        meaning = printable(self.name_) or f"{self.kind} rule"
        for table in _numbered(tables):
            if figure := figure_for(table, self.shape):
                yield from shapes_of(table, figure, self.colour, meaning, layout)
        if self._is_drawn() and self.name_:
            yield Note(f"{self._look()}: {printable(self.name_)}")
        elif not self._is_drawn() and self.require is not None:
            yield Note(f"{printable(self.name_) or self.kind}: see the rules")

    def _is_drawn(self) -> bool:
        tables = self._tables()
        return bool(tables) and all(figure_for(table, self.shape) and table.where() for table in tables)

    def _look(self) -> str:
        """What its marks look like, such as "red line"."""
        figure = figure_for(self._tables()[0], self.shape) or "outside"
        noun = "clue outside" if figure == "outside" else figure
        return f"{colour_for(figure, self.colour)} {noun}" if self.colour else noun

    def prose(self, layout: Layout) -> str:
        """The setter's text, or else the expression. Clues that the picture cannot give are listed."""
        tables = self._tables()
        said = " ".join(self.text.split())
        if not said and (expression := self._expression()):
            said = f"This is true{' for each clue' if tables else ''}: {self._spelt_out(expression, layout)}."
        name = " ".join(self.name_.split())
        if self._is_drawn():
            name = f"{name} ({self._look()})" if name else f"each {self._look()}"
        if said and name:
            said = f"{name[0].upper()}{name[1:]}: {said}"
        elif self.name_ and self._is_drawn():
            said = f"The picture shows each {name}."
        if tables and (not self._is_drawn() or any(table.others for table in tables)):
            said += f" Its clues are {'; '.join(map(_described, tables))}."
        return said.strip()

    def _spelt_out(self, expression: Expression, layout: Layout) -> str:
        """On one line, with the definitions that it uses."""
        definitions = self._scope(layout).definitions
        used = [expression]
        for each in used:
            for word in _words(each):
                if word in definitions and definitions[word].body not in used:
                    used.append(definitions[word].body)
        meanings = [f"{each.definition} means {ast.unparse(each.tree)}" for each in used[1:]]
        return ", where ".join([ast.unparse(expression.tree), *meanings])


def is_read(name: str, puzzle: Puzzle) -> bool:
    """Whether an expression has the name, or a rule takes the clues with that id."""
    rules = puzzle.all_rules()
    expressions = [rule._expression() for rule in rules if isinstance(rule, Custom)]
    expressions += [definition.body for definition in names_of(puzzle).scope.definitions.values()]
    lists = [clues for rule in rules if isinstance(clues := getattr(rule, "clues", None), str)]
    is_lent = name in (*(lender for rule in rules for lender in rule.lenders), *map(id_in, lists))
    return is_lent or any(name in _words(expression) for expression in expressions)


def _words(expression: Expression | None) -> list[str]:
    return expression.names() if expression else []


def _numbered(tables: Sequence[ClueTable]) -> list[ClueTable]:
    """Each with its index, so that it means the same without the others."""
    return [replace(each, index=place) if each.index is None else each for place, each in enumerate(tables)]


def _described(table: ClueTable, most_cells: int | None = None) -> str:
    settings = table.settings()
    return f"{table.where(most_cells)} ({settings})".lstrip() if settings else table.where(most_cells)


class EachClue(ClueSet):
    """A rule with a clue for each of its `tables`. The `parts` say what each demands by itself."""

    rule: ListsClues

    def __init__(
        self,
        rule: ListsClues,
        layout: Layout,
        tables: Sequence[ClueTable],
        parts: Sequence[Rule],
        base: Sequence[Rule] = (),
        is_numbered: bool = False,
    ) -> None:
        super().__init__(rule, layout)
        self.base = base
        self.is_numbered = is_numbered
        self.clues = [
            Clue(part.name(layout), part.cells_concerned(layout), part, place)
            for place, part in enumerate(parts)
        ]
        self._tables = tables

    def keeping(self, clues: Sequence[Clue]) -> Rule | None:
        return self._only(clues, _numbered(self._tables) if self.is_numbered else self._tables)

    def renumbered(self, clues: Sequence[Clue]) -> Rule | None:
        return self._only(clues, self._tables)

    def _only(self, clues: Sequence[Clue], tables: Sequence[ClueTable]) -> Rule | None:
        places = {clue.key for clue in clues}
        return self.rule.with_clues([table for place, table in enumerate(tables) if place in places])

    def in_full(self, clue: Clue) -> str:
        assert clue.part
        return clue.part.in_full(self.layout)
