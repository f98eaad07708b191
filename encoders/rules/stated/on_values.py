"""Built-in rules with `on = "values"`, which read `value(c)` in place of each digit."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from encoders.core.encoder import Encoder
from encoders.errors import InputError, at
from encoders.language.checking import check
from encoders.language.parsing import parse, parse_definition
from encoders.language.renaming import with_built_ins_visible
from encoders.language.scope import Scope
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.fields import canonical, coerce, fields_of
from encoders.model.layout import Layout
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution
from encoders.rules.stated.names import names_of

Reading = Literal["digits", "values"]
HELP = 'with "values", it reads value(c) in place of each digit'


def takes_values(kind: type[Rule]) -> bool:
    """A subclass may mean something else than its parent, so it does not inherit the parent's expression."""
    return "about_values" in vars(kind)


def kind_for(kind: type[Rule], keys: Mapping[str, Any]) -> tuple[type[Rule], dict[str, Any]]:
    """The class that a rule's key `on` calls for, and the keys to give to it."""
    if any(each.key == "on" for each in fields_of(kind)):
        return kind, dict(keys)  # A plug-in may have a key `on` with a meaning of its own.
    written = [value for key, value in keys.items() if canonical(key) == "on" and value is not None]
    others = {key: value for key, value in keys.items() if canonical(key) != "on"}
    with at("on"):
        if len(written) > 1:
            raise InputError("the key stands twice")
        if not written or coerce(written[0], Reading) == "digits":
            return kind, others
        if not takes_values(kind):
            raise InputError(
                f"{kind.kind} cannot read values; state it as a custom rule whose expression uses value(c)"
            )
    return _on_values(kind), others | {"on": "values"}


class OnValues(Contextual):
    """It has the keys, drawing and words of a kind of rule, and means what that kind's `about_values` says.

    It is no subclass of that kind. So presolve, the other formats and whatever else knows
    the kind cannot mistake it for a rule about digits.
    """

    digits_kind: ClassVar[type[Rule]]

    on: Annotated[Literal["values"], HELP] = field(kw_only=True)
    _scope: Scope | None = field(default=None, kw_only=True, repr=False, compare=False)
    _in_context: Rule | None = field(default=None, kw_only=True, repr=False, compare=False)
    _is_beside_digits: bool = field(default=True, kw_only=True, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process cannot import the class, and has to make it again."""
        return _blank, (self.digits_kind,), vars(self)

    @cached_property
    def on_digits(self) -> Rule:
        keys = {each.name: getattr(self, each.name) for each in fields_of(self.digits_kind)}
        return self._in_context or self.digits_kind(**keys)

    @property
    def full_kind(self) -> str:
        return f"{self.kind} on values"

    def validate(self, layout: Layout) -> None:
        self.on_digits.validate(layout)

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        with at(self.full_kind):
            scope = puzzle.shared(OnValues, lambda: _scope_with_values(puzzle))
        kinds = puzzle.shared("full kinds", lambda: {rule.full_kind for rule in puzzle.all_rules()})
        in_context = puzzle.bind(self.on_digits) if issubclass(self.digits_kind, Contextual) else None
        return replace(self, _scope=scope, _in_context=in_context, _is_beside_digits=self.kind in kinds)

    def encode(self, encoder: Encoder, board: Board) -> None:
        from encoders.language.compiler.stating import require

        text, bindings = self.on_digits.about_values(board.layout)
        with at(self.name(board.layout)):
            require(parse(text), self._known_scope(), bindings, encoder, board)

    def holds(self, solution: Solution) -> bool:
        from encoders.language.plain.evaluation import holds

        text, bindings = self.on_digits.about_values(solution.layout)
        with at(self.name(solution.layout)):
            return holds(parse(text), self._known_scope(), bindings, solution)

    def _known_scope(self) -> Scope:
        if self._scope is None:
            raise InputError("only its puzzle can say what the values are")
        return self._scope

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield from self.on_digits.shapes(layout)
        yield Note(f"{self.full_kind}: see the rules")

    def prose(self, layout: Layout) -> str:
        which = self.on_digits.in_full(layout) if self._is_beside_digits else "this rule"
        lines = [
            self.on_digits.prose(layout),
            f"For {which}, take each cell's value in place of its digit{self.on_digits.but_for_digits()}.",
        ]
        if self._scope and (value := self._scope.definitions.get("value")) and value.parameters:
            lines.append(f"The value of a cell {value.parameters[0]} is: {ast.unparse(value.body.tree)}.")
        return "\n".join(lines)

    def name(self, layout: Layout) -> str:
        return self.on_digits.name(layout)

    def in_full(self, layout: Layout) -> str:
        return f"{self.on_digits.in_full(layout)} on values"

    def cells_concerned(self, layout: Layout) -> Cells:
        return self.on_digits.cells_concerned(layout)


@cache
def _on_values(kind: type[Rule]) -> type[OnValues]:
    keys = fields_of(kind)
    members = {
        "__annotations__": {key.name: Annotated[key.hint, key.help] for key in keys},
        "__module__": __name__,
        "__doc__": kind.__doc__,
        "kind": kind.kind,
        "digits_kind": kind,
        "clue_field": kind.clue_field,
        "on_grid_only": kind.on_grid_only,
        **{key.name: key.default for key in keys if not key.required},
    }
    return type(f"{kind.__name__}OnValues", (OnValues,), members)


def _blank(kind: type[Rule]) -> OnValues:
    return object.__new__(_on_values(kind))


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
