"""The parts of the table: an `Entry` for each class of rule, and the `Writer` that applies them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from encoders.errors import InputError, quoted
from encoders.formats.iss.layout_writer import LayoutWriter
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.expressions.custom import Custom

R = TypeVar("R", bound=Rule)

Reader = Callable[..., Iterable[Rule]]
"""Takes a `Context` and then an item's arguments, and gives the rules that the item states."""


class Need(NamedTuple):
    """What ISS asks of a layout before it takes a constraint."""

    wording: str
    is_met: Callable[[Layout], bool]


@dataclass(frozen=True)
class Entry(Generic[R]):
    """One class of rule in ISS's words. The type checker sees to it that `write` takes that class.

    For example, `Entry(Killer, write.killer, {"Cage": read.cage})`.
    """

    rule_class: type[R]
    write: Callable[["Writer", R], list[str]]
    """Gives the items that state a rule."""
    readers: Mapping[str, Reader] = field(default_factory=dict)
    """ISS's names for the rule. A name stands in one entry, so a rule that borrows another's has none."""
    needs: Sequence[Need] = ()
    can_nest: bool = True
    """Whether ISS takes it inside `.Or` and `.And`."""


def cannot_state(rule: Rule) -> InputError:
    name = rule.name_ if isinstance(rule, Custom) else ""
    place = f"the rule {quoted(name)}: " if name else ""
    return InputError(f"{place}ISS cannot state this puzzle's {rule.full_kind}")


class Writer:
    """Writes the rules of one puzzle as items."""

    def __init__(
        self, puzzle: Puzzle, layout_writer: LayoutWriter, table: Mapping[type[Rule], Entry[Any]]
    ) -> None:
        self.puzzle = puzzle
        self.layout = puzzle.layout
        self.layout_writer = layout_writer
        self._table = table

    def word(self, value: object) -> str:
        return self.layout_writer.name(value) if isinstance(value, Cell) else str(value)

    def item(self, name: str, *arguments: object) -> str:
        """For example, `.Cage~10~R1C1~R1C2`."""
        return "~".join([f".{name}", *map(self.word, arguments)])

    def items(self, rule: Rule, is_nested: bool = False) -> list[str]:
        entry = self._entry(rule)
        for need in entry.needs:
            if not need.is_met(self.layout):
                raise InputError(f"ISS can state {rule.kind} only {need.wording}")
        if is_nested and not entry.can_nest:
            raise cannot_state(rule)
        return entry.write(self, rule)

    def _entry(self, rule: Rule) -> Entry[Any]:
        """Only the exact class will do, since a subclass may mean something else than its parent."""
        if type(rule) in self._table:
            return self._table[type(rule)]
        for parent in type(rule).__mro__:
            if parent in self._table:
                raise InputError(
                    f"{cannot_state(rule)}: its class, {type(rule).__name__}, "
                    f"extends {parent.__name__} and may mean something else"
                )
        raise cannot_state(rule)
