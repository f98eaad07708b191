"""To follow a link is free, but a step must still name the clue that makes the link."""

from collections import defaultdict
from collections.abc import Sequence

from encoders.analysis.steps.chains import minimal
from encoders.analysis.steps.marks import Marks
from encoders.analysis.steps.units import Clauses, Deduction, Numbering
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE
from encoders.model.clues import Clue

_CONFLICTS = 1000


def clues_behind_links(deduction: Deduction, marks: Marks, deadline: Deadline) -> tuple[list[Clue], bool]:
    """The other clues whose links it needs, and whether it then follows without the layers.

    If it does not, every clue that links its marks is given. To be asked before it is applied.
    """
    clauses = [[TRUE], list(deduction.closes), *(each for unit in deduction.reason for each in unit.clauses)]
    concerned = {lit for subject in marks.subjects_in(clauses) for lit in marks.all_of[subject]}
    clauses += [[-lit] for lit in concerned - marks.open]
    concerned &= marks.open
    named = {unit.clue for unit in deduction.reason}
    links_of: dict[Clue, Clauses] = defaultdict(list)
    for one in sorted(concerned):
        for other in sorted(marks.links[one] & concerned):
            clue = marks.clue_of_link.get((one, other)) or marks.clue_of_link.get((other, one))
            (links_of[clue] if clue and clue not in named else clauses).append([-one, -other])

    def are_enough(clues: Sequence[Clue]) -> bool:
        numbered = Numbering()
        links = [link for clue in clues for link in links_of[clue]]
        prover = Prover(deadline, [list(map(numbered, clause)) for clause in clauses + links])
        return bool(prover.refutes([], _CONFLICTS))

    if not are_enough(list(links_of)):
        return list(links_of), False
    return minimal(list(links_of), are_enough), True
