"""The clauses of one rule, in groups that make sense by themselves. `own` has the rule's helper variables."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from encoders.analysis.steps.marks import Marks, Subject
from encoders.analysis.steps.units import Clauses
from encoders.core.terms import Lit

MOST_SUBJECTS_IN_A_UNIT = 18


def parts_of(clauses: Clauses, own: set[Lit], marks: Marks) -> list[Clauses]:
    """A small clue is one part. A wide rule falls into its separate areas, or else into its places."""
    if len(marks.subjects_in(clauses)) <= MOST_SUBJECTS_IN_A_UNIT:
        return [clauses]
    parts = []
    for area in _joined(clauses, lambda lit: marks.subject_of(lit) or abs(lit)):
        is_small = len(marks.subjects_in(area)) <= MOST_SUBJECTS_IN_A_UNIT
        parts += [area] if is_small else finest_parts(area, own, marks)
    return parts


def finest_parts(clauses: Clauses, own: set[Lit], marks: Marks) -> list[Clauses]:
    """Clauses stay together if they share a helper. A helper of one cell alone ties nothing together."""
    local: dict[Lit, Subject] = {}
    of_one_subject: dict[Subject, Clauses] = defaultdict(list)
    wider = []
    for clause in clauses:
        # Such a helper is defined by a clause that has only it and the marks of its cell.
        subjects = {marks.subject_of(lit) or local.get(abs(lit)) for lit in clause} - {None}
        helpers = [abs(lit) for lit in clause if not marks.subject_of(lit) and abs(lit) not in local]
        subject = subjects.pop() if len(subjects) == 1 else None
        if subject and len(helpers) <= 1 and own.issuperset(helpers):
            local |= dict.fromkeys(helpers, subject)
            of_one_subject[subject].append(clause)
        else:
            wider.append(clause)
    by_subjects: dict[frozenset[Subject], Clauses] = defaultdict(list)
    for part in _joined(wider, lambda lit: abs(lit) if abs(lit) in own and abs(lit) not in local else None):
        of_helpers = [local[abs(lit)] for clause in part for lit in clause if abs(lit) in local]
        by_subjects[frozenset([*marks.subjects_in(part), *of_helpers])] += part
    covered = frozenset().union(*by_subjects)
    by_subjects |= {frozenset([subject]): [] for subject in of_one_subject if subject not in covered}
    for subject, own_clauses in of_one_subject.items():
        for concerned, part in by_subjects.items():
            if subject in concerned:
                part += own_clauses
    return list(by_subjects.values())


def _joined(clauses: Clauses, key: Callable[[Lit], Hashable | None]) -> list[Clauses]:
    """The clauses in groups, such that two with a key in common are in one group."""
    having = defaultdict(list)
    for index, clause in enumerate(clauses):
        for each in filter(None, map(key, clause)):
            having[each].append(index)
    groups, seen = [], set()
    for first in range(len(clauses)):
        if first not in seen:
            seen.add(first)
            group = [first]
            for index in group:
                for each in filter(None, map(key, clauses[index])):
                    reached = set(having.pop(each, ())) - seen
                    seen |= reached
                    group += reached
            groups.append([clauses[index] for index in sorted(group)])
    return groups
