"""Random expressions that are well typed, drawn from a grammar of the rule language.

In a form, `<cells>` stands for any expression of that sort, and `<number c x>` for one that may also
use the names c and x. The first letter of such a name tells its sort. A `fixed` list has a length that
does not depend on what is deduced.
"""

import re
from dataclasses import replace
from functools import cache

from encoders.language import vocabulary
from encoders.language.parsing import parse_definition

SORT_OF_NAME = {
    "c": "cell",
    "d": "cell",
    "x": "number",
    "y": "number",
    "k": "constant",
    "g": "cells",
    "f": "fixed_cells",
    "t": "numbers",
}

NARROWER = {
    "truth": ["number"],
    "number": ["constant", "cell", "cell", "truth"],
    "cells": ["fixed_cells"],
    "fixed_numbers": ["fixed_cells"],
    "numbers": ["fixed_numbers", "cells", "cells"],
    "groups": ["fixed_groups"],
    "tables": ["groups"],
}
"""The sorts that may stand in place of each."""

LEAVES = {
    "constant": "0; 1; 1; 2; 2; 3; 4; 5; -1; -2; 7; 10; <digit>; <digit>; True; clue; index; len(grid)",
    "truth": """
        <cell> <compare> <cell>; <cell> <compare> <digit>; <cell> % 2; shaded(<cell>); route(<cell>);
        region.has(<cell>); region.same(<cell>, <cell>)""",
    "number": "<cell>; <cell>; <cell>; <constant>; <constant>; n; ns[0]; ns[1]; height(<cell>); own",
    "cell": "<place>; <place>; <place>; <place>; <place>; <place>; cell; at(<digit>, <digit>)",
    "fixed_cells": """
        [<cell>, <cell>]; [<cell>, <cell>, <cell>]; [<place>, <place>, <place>, <place>]; cells; rows[0];
        columns[-1]; boxes[0]; grid; row(<place>); neighbours(<place>); cages.cells; cages.clues[0]""",
    "cells": "<fixed_cells>; <fixed_cells>; shaded.cells; route.cells; region(<place>); shaded.area(<place>)",
    "line": """
        cells; arms[0]; cages.clues[<cell> % 4]; [<first>, <place>, <first>];
        [<first>, <place>, <place>, <first>]; [<first>, <place>, <place>, <place>, <first>]""",
    "fixed_numbers": """
        <fixed_cells>; <fixed_cells>; digits; ns; [<number>]; [<number>, <number>, <number>];
        cages.clues[1].clue""",
    "numbers": "<fixed_numbers>; <cells>",
    "fixed_groups": "rows; columns; boxes; squares; edges; cages.clues; arms; rays(<place>)",
    "groups": "<fixed_groups>; shaded.areas; region.all; route.segments; route.all",
    "tables": "<groups>",
    "pairs": "edges; pairs(<fixed_cells>); route.steps",
    "compare": "==; ==; !=; <; <=; >; >=",
    "step": "1; -1; -1; 2; -2",
    "size": "1; 2; 2; 3",
    "large": "100; -37; 1000003; 10 ** 12; -(2 ** 70)",
}

BRANCHES = {
    "constant": "(<constant> + <constant>); -<constant>",
    "truth": """
        (<number> <compare> <number>); (<number> <compare> <number>); (<number> <compare> <constant>);
        (<number> <compare> <number> <compare> <number>); (not <truth>); (<truth> and <truth>);
        (<truth> or <truth>); (<truth> or <truth> or <truth>); (<truth> == <truth>);
        (<truth> if <truth> else <truth>); (<number> in <numbers>); (<number> not in <numbers>);
        (<numbers> in <tables>); (<numbers> not in <tables>); (<numbers> == <numbers>);
        (<numbers> != <numbers>); (<tables> == <tables>); (<cell> is <cell>); (<cell> is not <cell>);
        prime(<number>); (holding(<cell>, <groups>) == <numbers>); (len(holding(<cell>, cages)) > <size>);
        crosses(<cell>, <cell>, <groups>); crosses(<cell>, <cell>, cages);
        (between(<numbers>, <number>, <number>) == <numbers>); (len(between(<cells>, <cell>, <cell>)) > 0);
        inside(<cell>, <cells>); all(<numbers>); any(<numbers>); all(<truth c> for c in <cells>);
        any(<truth c> for c in <cells>); all(<truth c d> for c, d in <pairs>);
        any(<truth g> for g in <groups>); all(<truth f> for f in <fixed_groups>);
        all(<truth t> for t in <tables>); any(<truth c d> for c, _, d in route.triples);
        distinct(<numbers>); distinct(<tables>); alike(<numbers>); alike(<tables>); palindrome(<numbers>);
        palindrome(<tables>); increasing(<numbers>); renban(<numbers>); whisper(<numbers>, <number>);
        whisper(<numbers>, <size>); entropic(<numbers>); modular(<numbers>); nabner(<numbers>);
        renban(<line>); nabner(<line>); entropic(<line>); modular(<line>); region_sum(<line>);
        region_sum(<fixed_cells>); connected(<cells>); rectangle(<cells>); symmetric(<cells>);
        congruent(<cells>, <cells>); shaded(<cell>); route(<cell>); route.joins(<cell>, <cell>);
        route.goes(<cell>, <cell>); route.turns(<cell>); route.starts(<cell>);
        any(route.goes(c, d) and <truth c d> for c, d in <pairs>); route.ends(<cell>); region.has(<cell>);
        region.same(<cell>, <cell>); fits(<cell>, <number>); on(shaded, <cell>); on(route, <cell>)""",
    "number": """
        (<number> + <number>); (<number> - <number>); (<number> * <number>); (<number> // <number>);
        (<number> % <number>); (<constant> * <number> + <number>); (<number> % <size>);
        (<number> // <step>); (<number>) ** <size>; (<constant>) ** <cell>; (<cell> - 2) ** (<cell> - 2);
        (<number> + <large>); (<number> * <large>); -<number>; +<number>; abs(<number>);
        abs(<number> - <number>); min(<number>, <number>); max(<number>, <number>, <number>);
        min(<numbers>); max(<numbers>); sum(<numbers>); sum(<numbers>); sum(<truth c> for c in <cells>);
        product(<numbers>); (product(<numbers>) % <constant>); len(<numbers>); len(<tables>);
        leading(<numbers>); leading(<truth c> for c in <cells>); number(<fixed_numbers>[:4]);
        <numbers>[<number>]; <numbers>[<constant>]; <numbers>.count(<number>); <numbers>.index(<number>);
        <tables>.count(<numbers>); <tables>.index(<numbers>); (<number> if <truth> else <number>);
        <cell>.row; <cell>.column; <cell>.box; route.position(<cell>); height(<cell>);
        weight(<cell>, <cell>); sum(weight(c, d) for c, d in <pairs>); cages.clues[2 * <truth>].clue;
        worth(<cell>); total(<cells>)""",
    "cell": """
        at(<number>, <number>); at(<cell>, <constant>); <cells>[<number>]; <cells>[<constant>];
        <cells>[0]; <cells>[-1]; (<cell> if <truth> else <cell>)""",
    "fixed_cells": """
        []; [<cell>]; (<cell>, <cell>); [<cell>, <cell>, <cell>]; (<fixed_cells> + <fixed_cells>);
        <fixed_cells>[<constant>:]; <fixed_cells>[:<constant>]; <fixed_cells>[::<step>];
        reversed(<fixed_cells>); [<cell c> for c in <fixed_cells>]; <fixed_groups>[<constant>];
        ray(<place>, <step>, <constant>); around(<place>); knights(<place>)""",
    "cells": """
        [c for c in <cells> if <truth c>]; [c for c in <cells> if <truth c>]; [<cell c> for c in <cells>];
        [c for g in <groups> for c in g if <truth c g>]; [d for c, d in <pairs> if <truth c d>];
        (<cells> + <cells>); <cells>[<number>:]; <cells>[:<number>]; <cells>[<number>:<number>];
        <cells>[<number>:<number>:<step>]; <cells>[<number>::<step>]; <cells>[::<step>];
        reversed(<cells>); (<cells> if <truth> else <cells>); <groups>[<number>]; row(<cell>);
        column(<cell>); box(<cell>); neighbours(<cell>); around(<cell>); knights(<cell>);
        ray(<cell>, <constant>, <step>); shaded.area(<cell>); region(<cell>); route.segment(<cell>);
        route.order; near(<cell>)""",
    "fixed_numbers": """
        [<number>, <number>]; [<number>, <number>, <number>]; [<number c> for c in <fixed_cells>];
        [<number k> for k in range(<size>)]; sorted(<fixed_numbers>); (<fixed_numbers> + <fixed_numbers>);
        [<number x y> for x, y in zip(<fixed_numbers>, <fixed_numbers>)];
        range(<constant>, <constant>, <step>)""",
    "numbers": """
        [<number c> for c in <cells>]; [<number x> for x in <numbers> if <truth x>];
        [<number c d> for c, d in <pairs>]; [<number g> for g in <groups>]; [sum(t) for t in <tables>];
        [<number x c> for x, c in enumerate(<cells>)];
        [<number x y> for x, y in enumerate(<numbers>, <number>)];
        [<number c x> for c in <cells> if <truth c> for x in <numbers c>]; set(<numbers>); range(<cell>);
        range(<cell>, <number> % 7); range(<cell>, <constant>, <step>); (<numbers> + <numbers>);
        <numbers>[<number>:<number>]; reversed(<numbers>); (<numbers> if <truth> else <numbers>);
        <tables>[<number>]""",
    "fixed_groups": """
        [<fixed_cells>, <fixed_cells>]; windows(<fixed_cells>, <size>); zip(<fixed_cells>, <fixed_cells>);
        <fixed_groups>[:<size>]""",
    "groups": """
        [<cells>, <cells>]; [<cells c> for c in <cells>]; [g for g in <groups> if <truth g>]; <pairs>;
        windows(<cells>, <size>); combinations(<cells>, <size>); rays(<cell>); stretches(<fixed_cells>);
        [runs(f, [<truth c> for c in f]) for f in [<fixed_cells>]][0]; route.triples; reversed(<groups>);
        [pieces(f, [<truth c d> for c, d in pairs(f)]) for f in [<fixed_cells>]][0];
        <groups>[<number>:]; (<groups> + <groups>)""",
    "tables": """
        [<numbers>, <numbers>]; pairs(<numbers>); windows(<numbers>, <size>); enumerate(<numbers>);
        combinations(<numbers>, 2); [<numbers c> for c in <cells>]""",
    "pairs": "pairs(<cells>); combinations(<cells>, 2); zip(<fixed_cells>, <fixed_cells>); route.steps",
}

DEFINITIONS = {
    "on(layer, c)": "layer(c)",
    "own": "<number>",
    "worth(c)": "<number c>",
    "value(c)": "<number c> if <truth c> else c",
    "near(c)": "<cells c>",
    "total(g)": "<number g>",
    "fits(c, x)": "<truth c x>",
}
"""Each may use those before it."""

_OPTIONAL_NAMES = {
    *("shaded", "route", "region", "n", "ns", "height", "weight", "cages"),
    *("cell", "cells", "clue", "index", "arms"),
    *(heading.partition("(")[0] for heading in DEFINITIONS),
}
_SLOT = re.compile(r"<([a-z_]+)((?: [a-z])*)>")


class ExpressionMaker:
    """Draws expressions from those forms whose names all mean something in a scope, or are `bound`."""

    def __init__(self, random, scope, bound=()):
        self._random = random
        self._layout = scope.layout
        missing = _missing_words(scope, bound)
        self._leaves = {sort: _usable(forms, missing) for sort, forms in LEAVES.items()}
        self._branches = {sort: _usable(forms, missing) for sort, forms in BRANCHES.items()}

    def filled(self, form, depth, names=()):
        """The form with an expression of at most this depth in each slot."""

        def fill(slot):
            return self._of_sort(slot[1], depth, (*names, *slot[2].split()))

        return _SLOT.sub(fill, form)

    def _of_sort(self, sort, depth, names):
        random = self._random
        if sort == "place":
            return str(random.choice(self._layout.all_cells))
        if sort == "first":
            return str(self._layout.cells[0])
        if sort == "digit":
            return str(random.choice(self._layout.digits))
        if depth > 0 and sort in self._branches:
            if sort in NARROWER and random.random() < 0.15:
                return f"({self._of_sort(random.choice(NARROWER[sort]), depth, names)})"
            deeper = depth - random.choice([1, 1, 2])
            return self.filled(random.choice(self._branches[sort]), deeper, names)
        fitting = [name for name in names if SORT_OF_NAME[name] in (sort, *NARROWER.get(sort, ()))]
        if fitting and random.random() < 0.75:
            return random.choice(fitting)
        leaf = self.filled(random.choice(self._leaves[sort]), 0, names)
        return f"({leaf})" if sort == "truth" else leaf


def with_random_definitions(random, scope):
    for heading, form in DEFINITIONS.items():
        definition = parse_definition(heading, ExpressionMaker(random, scope).filled(form, depth=1))
        scope = replace(scope, definitions={**scope.definitions, definition.name: definition})
    return scope


@cache
def forms_in(text):
    return [" ".join(form.split()) for form in text.split(";")]


def _missing_words(scope, bound):
    """The words of the forms that mean nothing in this scope, or would be a mistake there."""
    missing = _OPTIONAL_NAMES - {*scope.own_names(), *bound}
    if not scope.layout.boxes:
        missing |= {
            dot + word for word in (*vocabulary.NEED_BOXES, "segment", "segments") for dot in ("", ".")
        }
    if route := scope.layers.get("route"):
        if not route.has_positions:
            missing |= {".position", ".order"}
        if not route.is_single:
            missing |= {".order"}
    return missing


def _usable(forms, missing):
    return [form for form in forms_in(forms) if missing.isdisjoint(words_in(form))]


@cache
def words_in(form):
    """The names in a form, and the words after its dots, each with the dot."""
    return re.findall(r"\.?\w+", _SLOT.sub("", form))
