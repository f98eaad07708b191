"""DIMACS out, and a solver's model in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from encoders.core.explanation import Section, Size
from encoders.core.terms import TRUE, Int, Lit
from encoders.errors import InputError, quoted


def write(comments: Iterable[str], variables: int, clauses: Sequence[Sequence[Lit]]) -> str:
    """A whole file. All comments come before the header, where every reader allows them."""
    lines = [f"c {line}" for line in comments]
    lines.append(f"p cnf {variables} {len(clauses)}")
    lines += [f"{' '.join(map(str, clause))} 0" for clause in clauses]
    return "\n".join([*lines, ""])


def without_repeats(clauses: Iterable[list[Lit]], seen: set[tuple[Lit, ...]]) -> Iterator[list[Lit]]:
    """The clauses that are neither `seen` nor always true, with each literal once. They are then seen too."""
    for clause in clauses:
        lits = dict.fromkeys(clause)
        key = tuple(sorted(lits))
        if key not in seen and len(set(map(abs, lits))) == len(lits):
            seen.add(key)
            yield list(lits)


def cell_comments(cells: Sequence[Int]) -> Iterator[str]:
    yield "Each cell, then digit=variable for the digits it can hold. Variable 1 is always true."
    for cell in cells:
        pairs = " ".join(f"{value}={lit}" for value, lit in cell.equals.items())
        yield f"cell {cell.name} {pairs}"


def section_comments(sections: Iterable[tuple[Section, Size]]) -> Iterator[str]:
    yield "The clauses of each rule, counted from 1:"
    for section, end in sections:
        if end.constraints > section.start.constraints:
            yield f"clauses {section.start.constraints + 1}-{end.constraints} {section.title}"


def explanation_comments(
    cells: Sequence[Int], names: Mapping[Lit, str], sections: Iterable[tuple[Section, Size]]
) -> Iterator[str]:
    of_digits = {TRUE, *[lit for cell in cells for lit in cell.equals.values()]}
    yield "A model counter counts solutions if it looks only at the digits' variables:"
    yield "t pmc"
    yield f"p show {' '.join(map(str, sorted(of_digits)))} 0"
    yield from section_comments(sections)
    if len(names) > len(of_digits):
        yield "What the other variables mean:"
        yield from (f"var {variable} {name}" for variable, name in names.items() if variable not in of_digits)


def read_literals(text: str) -> list[Lit]:
    """The model in competition output (lines that begin with `v`), or in MiniSat's result file."""
    lits: list[Lit] = []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if not words:
            continue
        if words[0] == "v":
            words = words[1:]
        elif not words[0].lstrip("-").isdecimal():
            continue
        try:
            lits += map(int, words)
        except ValueError:
            raise InputError(f"line {number} is not a list of literals: {quoted(line)}") from None
    return [lit for lit in lits if lit]
