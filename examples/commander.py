"""An encoding of your own: "at most one" by commanders (Klieber and Kwon, 2007). See docs/plug-ins.md."""

from itertools import combinations

from encoders import Encoder, Lit, encoding

GROUP = 3


@encoding("counts", "commander")
def commander(encoder: Encoder, lits: list[Lit]) -> None:
    if len(lits) <= GROUP:
        encoder.clauses([-one, -other] for one, other in combinations(lits, 2))
        return
    commanders = []
    for start in range(0, len(lits), GROUP):
        group = lits[start : start + GROUP]
        commander(encoder, group)
        commanders.append(encoder.any_of(group))  # It is true if a member of its group is.
    commander(encoder, commanders)
