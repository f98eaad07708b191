"""What a part of an expression can be while it is unrolled: a truth, a number, a cell or a list.

What is fixed is a plain `bool`, `int` or `Cell`, so most of an expression is worked out at Python's speed.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from encoders import limits
from encoders.errors import InputError
from encoders.language.compiler import comparing, numbers
from encoders.language.compiler.nodes import Claim, Linear, Node, Truth
from encoders.language.compiler.truths import all_of, any_of, both, implies, negation
from encoders.language.compiler.workspace import remembered, shared, spend
from encoders.language.vocabulary import Attributes
from encoders.model.cell import Cell, Cells


class Undefined(Enum):
    """What is undefined whatever is deduced, such as `at(0, 0)`. It can stand for any type."""

    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED


class Number(NamedTuple):
    """An integer, which means something only where it is `defined`."""

    value: Linear
    defined: Truth = True
    length_of: "Items | None" = None
    """The list, if the number is its `len`."""


@dataclass(eq=False)
class Place(Node):
    """A cell that is deduced. At most one of the options holds, and it is undefined if none does."""

    options: tuple[tuple[Truth, Cell], ...]
    defined: Truth


@dataclass(eq=False)
class Items(Node):
    """A list, as all that it might hold: each of the `entries` is in it where its truth holds.

    `[c for c in (r1c1, r1c2) if c > 5]` has the entries (r1c1 > 5, r1c1) and (r1c2 > 5, r1c2).
    The entries mean nothing where the list is not `defined`.
    """

    entries: tuple[tuple[Truth, "Value"], ...]
    defined: Truth
    is_unbroken: bool
    """Whether the entries that are in it always follow one another, as those of a slice do."""
    clue: "Options | None"
    """Only the lists in `ID.clues` have one. It is chosen when it is read, since clues may differ in type."""
    lines: tuple[tuple[Truth, Cells], ...]
    """Each line with a repeated cell that it may be, with the truth that it is."""

    @cached_property
    def is_fixed(self) -> bool:
        """Whether its length is."""
        return all(present is True for present, _ in self.entries)

    @cached_property
    def wholly_defined(self) -> Truth:
        """Whether it is defined, with every item in it, however deep."""
        each = [implies(present, wholly_defined(item)) for present, item in self.entries]
        return all_of([self.defined, *each])

    @property
    def size(self) -> Linear:
        return numbers.count([present for present, _ in self.entries])

    def size_beside(self, other: Linear) -> Linear:
        """A number that compares with `other` as the size does. It need not count far past it."""
        return self.size

    @property
    def content(self) -> "Items":
        """A list with the same values, for a function that minds neither their order nor their repeats."""
        return self


@dataclass(eq=False)
class Named:
    """A layer, or a rule with an id. It `answers` each of its `attributes` with a function."""

    attributes: Attributes
    answers: Mapping[str, Callable[..., "Value"]]


@dataclass(eq=False)
class Rounds(Node):
    """A value for each round of a loop. Only the unroller meets one: a function is given a single round."""

    values: tuple["Value", ...]


Value = bool | int | Cell | Claim | Number | Place | Items | Named | Undefined | Rounds

Options = tuple[tuple[Truth, Value], ...]
"""Values, of which at most one has a truth that holds."""


def number(value: Linear, defined: Truth = True) -> Value:
    if defined is False:
        return UNDEFINED
    if defined is True and not value.terms:
        return value.constant
    return Number(value, defined)


def listing(
    entries: Iterable[tuple[Truth, Value]],
    defined: Truth = True,
    is_unbroken: bool = False,
    clue: Options | None = None,
    lines: tuple[tuple[Truth, Cells], ...] = (),
) -> Items:
    possible = tuple([entry for entry in entries if entry[0] is not False])
    expect_items(len(possible))
    spend(len(possible) // 4)
    is_fixed = all(present is True for present, _ in possible)
    return shared(Items, possible, defined, is_unbroken or is_fixed, clue, lines)


def fixed_list(items: Iterable[Value], defined: Truth = True) -> Items:
    return listing([(True, item) for item in items], defined)


def expect_items(count: int) -> None:
    limits.enforce(count, limits.LIST_ITEMS, "items in a list")


# Each value as the type that is wanted of it


def as_number(value: Value) -> Number:
    match value:
        case Number():
            return value
        case Cell():
            return Number(remembered(numbers.digit_of, value))
        case int():
            return Number(Linear(int(value)))
        case Claim():
            return Number(numbers.of_truth(value))
        case Place(options, defined):
            return Number(
                numbers.cases([(chosen, numbers.digit_of(cell)) for chosen, cell in options]), defined
            )
        case Undefined():
            return Number(Linear(0), False)
    raise _unexpected("a number", value, "to add its items up, write sum(...)")


def as_truth(value: Value) -> Truth:
    if isinstance(value, bool | Claim):
        return value
    if isinstance(value, Items | Named):
        raise _unexpected("a truth", value, "write all(...) or any(...), or compare its len(...)")
    held = as_number(value)
    return both(held.defined, negation(comparing.equal(held.value, Linear(0))))


def as_items(value: Value) -> Items:
    if isinstance(value, Items):
        return value
    if value is UNDEFINED:
        return listing([], defined=False)
    raise _unexpected("a list", value)


def as_fixed_items(value: Value) -> Items:
    items = as_items(value)
    if not items.is_fixed:
        raise InputError("this needs a list whose length is fixed, but here it depends on what is deduced")
    return items


def as_cells(value: Value) -> Sequence[tuple[Truth, Cell]]:
    """The cells that a value can be, each with the truth that it is."""
    match value:
        case Cell():
            return [(True, value)]
        case Place(options):
            return options
        case Undefined():
            return []
    raise _unexpected("a cell", value, "to take one of its items, write [0] after it")


def as_constant(value: Value) -> int | None:
    """None if it is undefined."""
    if value is UNDEFINED:
        return None
    if not isinstance(value, int):
        as_number(value)  # A list gets a complaint of its own.
        raise InputError("this needs a constant, but here the number depends on what is deduced")
    return int(value)


def _unexpected(wanted: str, value: Value, advice_for_a_list: str = "") -> InputError:
    match value:
        case Items():
            return InputError(f"expected {wanted}, found a list; {advice_for_a_list}")
        case Named():
            found = "the name of a layer or a rule; ask it something, as in shaded(r1c1) or loop.cells"
        case Cell() | Place():
            found = "a cell"
        case bool() | Claim():
            found = "a truth"
        case _:
            found = "a number"
    return InputError(f"expected {wanted}, found {found}")


def is_defined(value: Value) -> Truth:
    if isinstance(value, Number | Place | Items):
        return value.defined
    return value is not UNDEFINED


def wholly_defined(value: Value) -> Truth:
    return value.wholly_defined if isinstance(value, Items) else is_defined(value)


# A choice among values


def choose(options: Iterable[tuple[Truth, Value]]) -> Value:
    """The value of the option whose truth holds. At most one does, and it is undefined if none does."""
    possible = [(chosen, value) for chosen, value in options if chosen is not False]
    for chosen, value in possible:
        if chosen is True:
            return value
    spend(len(possible))
    each_defined = [implies(chosen, is_defined(value)) for chosen, value in possible]
    defined = all_of([any_of([chosen for chosen, _ in possible]), *each_defined])
    possible = [(chosen, value) for chosen, value in possible if value is not UNDEFINED]
    if not possible or defined is False:
        return UNDEFINED
    if any(isinstance(value, Items) for _, value in possible):
        return _choose_list([(chosen, as_items(value)) for chosen, value in possible], defined)
    if any(isinstance(value, Named) for _, value in possible):
        raise InputError("which layer or rule is meant cannot depend on what is deduced")
    if all(isinstance(value, Cell | Place) for _, value in possible):
        return _choose_cell(possible, defined)
    if all(isinstance(value, bool | Claim) for _, value in possible):
        truth = all_of([implies(chosen, as_truth(value)) for chosen, value in possible])
        return truth if defined is True else number(numbers.of_truth(truth), defined)
    return number(numbers.cases([(chosen, as_number(value).value) for chosen, value in possible]), defined)


def only_if(condition: Truth, value: Value) -> Value:
    """The value where the condition holds, and undefined elsewhere."""
    return value if condition is True else choose([(condition, value)])


def _choose_cell(options: Sequence[tuple[Truth, Value]], defined: Truth) -> Value:
    ways: dict[Cell, list[Truth]] = {}
    for chosen, value in options:
        for is_it, cell in as_cells(value):
            ways.setdefault(cell, []).append(both(chosen, is_it))
    cells: Mapping[Cell, Truth] = {cell: any_of(each) for cell, each in ways.items()}
    possible = tuple([(truth, cell) for cell, truth in cells.items() if truth is not False])
    if not possible:
        return UNDEFINED
    if len(possible) == 1 and defined is True:
        return possible[0][1]
    return shared(Place, possible, defined)


def _choose_list(options: Sequence[tuple[Truth, Items]], defined: Truth) -> Items:
    clue = None
    if all(items.clue is not None for _, items in options):
        clue = tuple(
            (both(chosen, own), value) for chosen, items in options for own, value in items.clue or ()
        )
    lines = tuple((both(chosen, own), line) for chosen, items in options for own, line in items.lines)
    if len(options) == 1:
        only = options[0][1]
        return listing(only.entries, defined, only.is_unbroken, clue, lines)
    lengths = {len(items.entries) for _, items in options}
    if len(lengths) == 1 and all(items.is_fixed for _, items in options):
        places = range(lengths.pop())
        merged = [choose([(chosen, items.entries[at][1]) for chosen, items in options]) for at in places]
        return listing([(True, item) for item in merged], defined, clue=clue, lines=lines)
    entries = [(both(chosen, present), item) for chosen, items in options for present, item in items.entries]
    return listing(entries, defined, all(items.is_unbroken for _, items in options), clue, lines)
