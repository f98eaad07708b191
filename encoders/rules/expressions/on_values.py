"""Built-in rules with `on = "values"`, which read `value(c)` in place of each digit."""

import ast
from collections.abc import Iterator
from dataclasses import field, replace
from typing import Any, Literal, Self

from encoders.core.encoder import Encoder
from encoders.errors import InputError, at
from encoders.language.checking import check
from encoders.language.parsing import parse, parse_definition
from encoders.language.scope import Scope, with_built_ins_visible
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.fields import Field, coerce
from encoders.model.layout import Layout
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution
from encoders.rules.expressions.names import names_of

ON = Field(
    "on", Literal["digits", "values"], 'with "values", it reads value(c) in place of each digit', "digits"
)


def takes_values(kind: type[Rule]) -> bool:
    """A subclass may mean something else than its parent, so it does not inherit the parent's expression."""
    return "about_values" in vars(kind)


def reads_values(kind: type[Rule], on: object) -> bool:
    """What a rule's key `on` asks for. It is None if the rule has no such key."""
    with at(ON.key):
        if on is None or coerce(on, ON.hint) == "digits":
            return False
        if not takes_values(kind):
            raise InputError(
                f"{kind.kind} cannot read values; state it as a custom rule whose expression uses value(c)"
            )
    return True


class OnValues(Contextual):
    """It has the keys, drawing and words of the `rule` in it, and means what that rule's `about_values` says.

    It is no instance of that rule's class. So presolve, the other formats and whatever else knows
    the kind cannot mistake it for a rule about digits.
    """

    rule: Rule
    _scope: Scope | None = field(default=None, kw_only=True, repr=False, compare=False)
    _is_beside_digits: bool = field(default=True, kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        rule = self.rule
        vars(self).update(kind=rule.kind, clue_field=rule.clue_field, on_grid_only=rule.on_grid_only)

    def field_values(self) -> list[tuple[Field, Any]]:
        return [(ON, "values"), *self.rule.field_values()]

    def with_field(self, name: str, value: object) -> Self:
        return replace(self, rule=self.rule.with_field(name, value))

    @property
    def on_digits(self) -> Rule:
        return self.rule

    @property
    def full_kind(self) -> str:
        return f"{self.kind} on values"

    def validate(self, layout: Layout) -> None:
        self.rule.validate(layout)

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        with at(self.full_kind):
            scope = puzzle.shared(OnValues, lambda: _scope_with_values(puzzle))
        kinds = puzzle.shared("full kinds", lambda: {rule.full_kind for rule in puzzle.all_rules()})
        return replace(self, rule=puzzle.bind(self.rule), _scope=scope, _is_beside_digits=self.kind in kinds)

    def encode(self, encoder: Encoder, board: Board) -> None:
        from encoders.language.compiler.compilation import require

        text, bindings = self.rule.about_values(board.layout)
        with at(self.name(board.layout)):
            require(parse(text), self._known_scope(), bindings, encoder, board)

    def holds(self, solution: Solution) -> bool:
        from encoders.language.plain.evaluation import holds

        text, bindings = self.rule.about_values(solution.layout)
        with at(self.name(solution.layout)):
            return holds(parse(text), self._known_scope(), bindings, solution)

    def _known_scope(self) -> Scope:
        if self._scope is None:
            raise InputError("only its puzzle can say what the values are")
        return self._scope

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield from self.rule.shapes(layout)
        yield Note(f"{self.full_kind}: see the rules")

    def prose(self, layout: Layout) -> str:
        which = self.rule.in_full(layout) if self._is_beside_digits else "this rule"
        lines = [
            self.rule.prose(layout),
            f"For {which}, take each cell's value in place of its digit{self.rule.but_for_digits()}.",
        ]
        if self._scope and (value := self._scope.definitions.get("value")) and value.parameters:
            lines.append(f"The value of a cell {value.parameters[0]} is: {ast.unparse(value.body.tree)}.")
        return "\n".join(lines)

    def name(self, layout: Layout) -> str:
        return self.rule.name(layout)

    def in_full(self, layout: Layout) -> str:
        return f"{self.rule.in_full(layout)} on values"

    def cells_concerned(self, layout: Layout) -> Cells:
        return self.rule.cells_concerned(layout)


def _scope_with_values(puzzle: Puzzle) -> Scope:
    """The puzzle's names, and `values(cells)` for the expressions of the kinds."""
    scope = names_of(puzzle).scope
    if "value" not in scope.own_names():
        raise InputError(
            'value(c) is not defined; put a line such as "value(c)" = "10 - c" under [definitions], '
            "or add the rule doublers or negators"
        )
    values = parse_definition("values(cells)", "[value(c) for c in cells]")
    scope = with_built_ins_visible(scope, also_free=[values.name])
    scope = replace(scope, definitions={**scope.definitions, values.name: values})
    check(parse("value(c)"), scope, ["c"])
    return scope
