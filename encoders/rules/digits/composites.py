"""Rules that are made of other rules: all of them hold, or at least one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

from encoders.core.encoder import Encoder
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.facts import Fact
from encoders.model.fields import cells_in
from encoders.model.layers.layer import Layer
from encoders.model.layout import Layout
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Note, Outline, Shape
from encoders.model.solution import Solution
from encoders.rules.digits.givens import Givens
from encoders.rules.digits.lines import Thermo


class _Composite(Contextual):
    rules: Annotated[tuple[Rule, ...], "rules of any kind, each written as [[rules.rules]]"]

    def parts(self) -> Sequence[Rule]:
        return self.rules

    def layers(self, layout: Layout) -> list[Layer[Any, Any]]:
        return [layer for rule in self.rules for layer in rule.layers(layout)]

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        return replace(self, rules=tuple(puzzle.bind(rule) for rule in self.rules))


_TWO = [Givens({Cell(1, 1): 1}), Thermo((Cell(1, 1), Cell(1, 2), Cell(1, 3)))]


class AllOf(_Composite):
    """All of these rules hold. It makes several rules one choice of an any-of."""

    kind = "all-of"
    examples = (Example(rules=_TWO),)

    def encode(self, encoder: Encoder, board: Board) -> None:
        for rule in self.rules:
            rule.encode(encoder, board)

    def holds(self, solution: Solution) -> bool:
        return all(rule.holds(solution) for rule in self.rules)

    def facts(self, layout: Layout) -> Iterator[Fact]:
        return (fact for rule in self.rules for fact in rule.facts(layout))

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        return (shape for rule in self.rules for shape in rule.shapes(layout))

    def prose(self, layout: Layout) -> str:
        return "\n".join(rule.prose(layout) for rule in self.rules)


class AnyOf(_Composite):
    """At least one of these rules holds."""

    kind = "any-of"
    examples = (Example(rules=_TWO), Example(rules=[AllOf(tuple(_TWO)), Givens({Cell(1, 3): 1})]))

    def layers(self, layout: Layout) -> list[Layer[Any, Any]]:
        return [layer.optional() for layer in super().layers(layout)]

    def encode(self, encoder: Encoder, board: Board) -> None:
        """Each choice gets a literal. One must be true, and a choice binds only where its literal is."""
        chosen = encoder.new_bools(range(len(self.rules)), "{rule}_choice{}")
        encoder.clause(chosen.values())
        for index, rule in enumerate(self.rules):
            rule.encode(encoder.when(chosen[index]), board)

    def holds(self, solution: Solution) -> bool:
        return any(rule.holds(solution) for rule in self.rules)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        if cells := tuple(dict.fromkeys(cells_in(self))):
            yield Outline(cells, "or", colour="violet")
        yield Note(f"{self.kind}: see the rules")

    def prose(self, layout: Layout) -> str:
        """All on one line, or a choice's words would pass for a rule that always holds."""
        choices = []
        for number, rule in enumerate(self.rules, 1):
            meaning = " ".join(rule.prose(layout).splitlines())
            choices.append(f"({number}) {rule.in_full(layout)} [{meaning}]")
        return f"At least one of these holds, each read as if it were drawn: {'; '.join(choices)}."
