"""A puzzle: a layout and the rules on it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from encoders import limits
from encoders.errors import InputError, at, quoted
from encoders.model.cell import Cell, Cells
from encoders.model.fields import canonical, cells_in, coerce
from encoders.model.fog import Fog
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.prose import sentences
from encoders.model.rule import Rule


class Ignored(NamedTuple):
    """Something in the input that may be a rule, but was not applied."""

    what: str
    cells: Cells = ()
    colour: str = ""
    text: str = ""


@dataclass(frozen=True)
class Puzzle:
    """A valid puzzle. Rows, columns and boxes come with the layout; givens are a rule like any other.

    `code` lists the parts of the solution code. `rules_text` is prose, and is never interpreted.
    `solution` holds the digits that the setter says are the answer, and is no clue.
    """

    layout: Layout
    rules: Sequence[Rule] = ()
    title: str = ""
    author: str = ""
    rules_text: str = ""
    code: Sequence[str] = ()
    solution: Mapping[Cell, int] = field(default_factory=FrozenMap)
    ignored: Sequence[Ignored] = ()
    warnings: Sequence[str] = field(default=(), compare=False)
    fog: Fog | None = None

    def __post_init__(self) -> None:
        vars(self).update(
            rules=tuple(self.rules),
            code=tuple(map(canonical, self.code)),
            solution=coerce(self.solution, Mapping[Cell, int]),
            ignored=tuple(each._replace(text=_encodable(each.text)) for each in self.ignored),
            warnings=tuple(self.warnings),
            title=_encodable(self.title),
            author=_encodable(self.author),
            rules_text=_encodable(self.rules_text),
        )
        layers = set()
        for rule in self.all_rules():
            with at(rule.kind):
                for cell in () if rule.parts() else cells_in(rule):
                    (self.layout.require_on_grid if rule.on_grid_only else self.layout.require_cell)(cell)
                rule.validate(self.layout)
                if rule.layer and rule.layer in layers:
                    raise InputError("a puzzle can have this rule only once; put all its clues in one entry")
                layers.add(rule.layer)
        with at("fog"):
            for cell in cells_in(self.fog):
                self.layout.require_on_grid(cell)
        with at("code"):
            for part in self.code:
                if not self.code_owner(part):
                    self.line(part)

    @property
    def ignored_summary(self) -> tuple[str, ...]:
        """Such as "3 drawn lines". Keys and scripts are named."""
        named = (
            each._replace(what=f"{each.what} ({each.text[:40]})") if not each.cells and each.text else each
            for each in self.ignored
        )
        counts = Counter(each.what for each in named)
        return tuple(f"{times} {what if times == 1 else _plural(what)}" for what, times in counts.items())

    @property
    def unread(self) -> tuple[str, ...]:
        """The sentences of `rules_text`. Any of them may state a rule that is not among the `rules`."""
        return tuple(sentences(self.rules_text))

    def _repr_svg_(self) -> str:
        from encoders.render import svg

        return svg.write(self)

    def all_rules(self) -> list[Rule]:
        """Its rules, and those nested in them."""
        levels = [list(self.rules)]
        while levels[-1]:
            limits.enforce(len(levels), limits.NESTING, "levels of nested rules")
            levels.append([part for rule in levels[-1] for part in rule.parts()])
        return [rule for level in levels for rule in level]

    def aspects(self) -> list[str]:
        """What `--over` can ask about."""
        own = [
            name
            for name, applies in (("regions", self.layout.region_size), ("extra", self.layout.extra))
            if applies
        ]
        return [*own, *(name for rule in self.rules for name in rule.aspects)]

    def code_owner(self, part: str) -> Rule | None:
        """The rule whose layer gives this part of the code, unless it is a row or a column."""
        return next((rule for rule in self.rules if part in rule.code_parts), None)

    def line(self, name: str) -> Cells:
        """The cells of a row or column named like r5 or c5."""
        if not (match := re.fullmatch(r"([rc])(\d{1,4})", name)):
            offered = "".join(f' or "{part}"' for rule in self.rules for part in rule.code_parts)
            raise InputError(
                f'this puzzle has no {quoted(name)}; use a row ("r1") or a column ("c1"){offered}'
            )
        lines = self.layout.rows if match[1] == "r" else self.layout.columns
        if not 1 <= int(match[2]) <= len(lines):
            raise InputError(f"{name} is off the {self.layout} grid")
        return lines[int(match[2]) - 1]


def _encodable(text: str) -> str:
    """JSON can hold half of an emoji, which no file can."""
    return text.encode(errors="backslashreplace").decode()


def _plural(what: str) -> str:
    return re.sub(r"(?= between| of the| \(|$)", "s", what, count=1)
