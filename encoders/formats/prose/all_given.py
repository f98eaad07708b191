""" "All dots are given": the rule that this states depends on what the marks mean."""

from collections.abc import Sequence
from dataclasses import replace

from encoders.formats.prose import pointing
from encoders.formats.prose.clauses import Sense, Subject
from encoders.formats.prose.statements import Statement
from encoders.model.styles import Meaning, Style

_USUAL_DOTS = {"white": {"difference": 1}, "black": {"ratio": 2}}
_USUAL_TOTALS = {"x": 10, "v": 5}


def narrowest_subject(statement: Statement, said: Sequence[Statement]) -> Subject:
    """Dots without a colour may be only those of the same sentence, or for "such dots" the last ones."""
    sense = statement.sense
    if sense.subject.colours:
        return sense.subject
    earlier = [each for each in said[: said.index(statement)] if "dot" in each.sense.subject.shapes]
    near = [each for each in earlier if each.sentence == statement.sentence]
    if not near and sense.points_back and earlier:
        near = [each for each in earlier if each.sentence == earlier[-1].sentence]
    colours = frozenset(colour for each in near for colour in each.sense.subject.colours)
    return replace(sense.subject, colours=colours)


def is_denied(subject: Subject, said: Sequence[Statement]) -> bool:
    """Whether the prose also says of these marks that not all are given."""
    senses = [each.sense for each in said]
    denials = [each.subject for each in senses if each.entry and each.entry.not_all_given]
    for denial in denials:
        if "dot" in denial.shapes & subject.shapes:
            if not subject.colours or subject.colours & denial.colours:
                return True
        elif denial.shapes and denial.shapes <= subject.shapes:
            return True
    return False


def possible_marks(subject: Subject, styles: Sequence[Style]) -> list[Style]:
    """Each of these needs a meaning, since a mark that is missed would forbid the very pair that it marks."""
    forms = {"shape", "text"}
    if not subject.shapes.isdisjoint(_USUAL_TOTALS):
        forms.add("letter")
    return [*pointing.of_shapes(subject.shapes, styles), *(each for each in styles if each.form in forms)]


def negative_rules(subject: Subject, definitions: Sequence[Sense]) -> list[Meaning]:
    """Empty if it is not clear which pairs would need a mark."""
    meanings = []
    if "dot" in subject.shapes:
        meanings.append(_for_dots(subject, [each for each in definitions if "dot" in each.subject.shapes]))
    if letters := sorted(subject.shapes & _USUAL_TOTALS.keys()):
        meanings.append(_for_letters(letters, definitions))
    return [meaning for meaning in meanings if meaning] if all(meanings) else []


def _for_dots(subject: Subject, definitions: Sequence[Sense]) -> Meaning | None:
    """Without a colour, it is about the dots that the prose explains, or else about both usual ones."""
    dots = [
        each.settings for each in definitions if not subject.colours or each.subject.colours & subject.colours
    ]
    explained = {colour for each in definitions for colour in each.subject.colours}
    for colour in sorted(subject.colours - explained if subject.colours or dots else _USUAL_DOTS):
        if colour not in _USUAL_DOTS:
            return None
        dots.append(_USUAL_DOTS[colour])
    if any(keys.keys().isdisjoint(("difference", "ratio")) for keys in dots):
        return None
    return Meaning(
        "negative-kropki",
        {
            "differences": _distinct([keys["difference"] for keys in dots if "difference" in keys]),
            "ratios": _distinct([keys["ratio"] for keys in dots if "ratio" in keys]),
        },
    )


def _for_letters(letters: Sequence[str], definitions: Sequence[Sense]) -> Meaning:
    totals = []
    for letter in letters:
        said = [each.settings["total"] for each in definitions if letter in each.subject.shapes]
        totals += said or [_USUAL_TOTALS[letter]]
    return Meaning("negative-xv", {"totals": _distinct(totals)})


def _distinct(numbers: Sequence[object]) -> tuple[int, ...]:
    return tuple(sorted({number for number in numbers if isinstance(number, int)}))
