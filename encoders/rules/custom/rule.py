"""The rule that a setter states in the puzzle file."""

from typing import Annotated

from encoders.errors import InputError
from encoders.model.layout import Layout
from encoders.model.reading import MayBeOnlyText
from encoders.model.rule import Example
from encoders.rules.custom.colours import in_palette
from encoders.rules.custom.drawing import Figure
from encoders.rules.custom.stated import Stated, Statement


class Custom(Stated, MayBeOnlyText):
    """A rule of your own, stated as an expression that is true for each of its clues.

    The expression reads a clue's cells as `cells`, the first of them as `cell`, and its number as `clue`.
    Without clues it must be true once. Without `require` the rule only draws its clues.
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

    require: Annotated[str | None, "the expression"] = None
    name_: Annotated[str, "what messages and the workbench call it"] = ""
    text: Annotated[str, "the rule in words, for solvers"] = ""
    shape: Annotated[Figure | None, "how each clue is drawn"] = None
    colour: Annotated[str | None, "the colour of that shape, as a CSS name such as gold, or #RRGGBB"] = None

    def statement(self) -> Statement:
        return Statement(self.require, self.name_, self.text, self.shape, self.colour)

    def text_not_applied(self) -> str:
        """A rule with an id lends its clues to other rules, which apply its text."""
        return " ".join(self.text.split()) if self.require is None and not self.rule_id else ""

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if self.colour:
            in_palette(self.colour)
        if self.require is None and not self.clues:
            raise InputError("it has neither 'require' nor 'clues', so it does nothing")
