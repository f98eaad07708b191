"""From prose and drawn styles to guesses, and to the sentences that they leave unread."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from encoders.formats.prose import conditions, modifiers, pointing
from encoders.formats.prose.all_given import is_denied, narrowest_subject, negative_rules, possible_marks
from encoders.formats.prose.applicability import (
    fitted_to,
    is_stated,
    is_true_of,
    layout_for,
    looks_usual,
    suits_grid,
)
from encoders.formats.prose.choosing import Chooser
from encoders.formats.prose.clauses import Sense
from encoders.formats.prose.labels import Labels
from encoders.formats.prose.layers import layers_in
from encoders.formats.prose.stated_clues import changes_values, has_odd_totals
from encoders.formats.prose.statements import Prose, Statement, read_prose
from encoders.formats.prose.tables import PhraseEntry, entries, vocabulary
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.styles import Guess, Meaning, Style, all_cells
from encoders.model.verdict_scope import sentences
from encoders.rules import registry
from encoders.rules.expressions.on_values import takes_values

_LONGEST_PROSE = 30_000
"""With more characters, reading would take seconds. Nothing is guessed."""


@dataclass(frozen=True)
class Guesses:
    """`layout` is the one that was passed in, unless the prose gives other digits."""

    guesses: tuple[Guess, ...]
    unread: tuple[str, ...]
    layout: Layout
    prose: Prose
    on_unknown_values: tuple[Guess, ...] = ()
    """What styles would mean if it were known what the cells are worth."""


def guess(
    text: str, styles: Sequence[Style], stated_rules: Sequence[Rule], layout: Layout, by_gist: bool = True
) -> Guesses:
    """What the prose, or else convention, makes of the styles. A stored solution plays no part."""
    if len(text) > _LONGEST_PROSE:
        return Guesses((), tuple(sentences(text)), layout, Prose(sentences(text)))
    prose = read_prose(text, by_gist)
    if not by_gist:
        return _Guesser(prose, styles, stated_rules, layout).run()
    modifier = modifiers.named_modifier(prose)
    scope = modifiers.styles_in_scope(prose, styles)

    def on_values(*added: Guess) -> Guesses:
        found = _Guesser(modifiers.without_its_doubts(prose), styles, stated_rules, layout).run()
        return replace(_on_values(found, added, scope), prose=prose)

    if modifier and suits_grid(modifier.meaning, layout):
        return on_values(modifier)
    found = _Guesser(prose, styles, stated_rules, layout).run()
    if not scope and not any(map(changes_values, prose.gaps)):
        return found
    decided = {each.style for each in found.guesses}
    held_back = [each for each in on_values().guesses if each.style and each.style not in decided]
    waiting = [each for each in held_back if "on" in each.meaning.settings]
    spared = [each for each in held_back if scope and each not in waiting]
    return replace(found, guesses=(*found.guesses, *spared), on_unknown_values=tuple(waiting))


def _on_values(found: Guesses, added: Sequence[Guess], scope: set[str] | None) -> Guesses:
    """A clue of a kind that cannot read values gets no meaning."""
    guesses, unread = list(added), {*found.unread, *(each.sentence for each in added)}
    of_clues = [each.sentence for each in found.guesses if each.style]
    for each in found.guesses:
        meaning = modifiers.on_values(each, of_clues, scope) if each.style else each.meaning
        if "on" in meaning.settings and not takes_values(registry.find(meaning.kind)):
            unread.add(each.sentence)
        elif all(meaning != other.meaning for other in added):
            guesses.append(replace(each, meaning=meaning))
    in_order = [sentence for sentence in found.prose.sentences if sentence in unread]
    return replace(found, guesses=tuple(guesses), unread=tuple(in_order))


@dataclass(frozen=True)
class _Claim:
    """A meaning for one style. It is firm if a sentence defines it, and not if it is only named or usual."""

    style: Style
    meaning: Meaning
    sentence: str
    is_firm: bool
    replaces: str = ""


class _Guesser:
    def __init__(self, prose: Prose, styles: Sequence[Style], stated: Sequence[Rule], layout: Layout) -> None:
        self.prose = prose
        self.styles, self.stated = styles, stated
        self.layout = layout_for(self.prose.sentences, layout, stated)
        self.chooser = Chooser(self.prose, styles, stated)
        self.labels = Labels(styles, self.prose.statements)
        self.unread = {gap.sentence for gap in self.prose.gaps}
        self.claims: list[_Claim] = []
        self.undrawn: list[Guess] = []
        self.doubted: set[str] = set()
        """The styles, by name, that get no meaning unless a sentence defines it."""
        self.refused: set[str] = set()
        """Those that get none at all."""
        self.of_one_kind: set[str] = set()
        """Those whose marks are "either" one thing or another, so that two meanings cannot both hold."""
        self.replaced: set[tuple[str, str]] = set()
        """Each style with a kind that it does not get, although what is said instead does not fit it."""
        self.spoken_for: set[str] = set()
        """Those that a sentence explains, so that no convention does."""
        self.qualified: set[str] = set()
        """The sentences to which unread words make an exception, or that may be the rule which is wrong."""

    def run(self) -> Guesses:
        self._heed_gaps()
        self._heed_letters()
        said = []
        for statement in self.prose.statements:
            fits = is_true_of(statement.sense, self.layout) and self._has_its_count(statement)
            if fits and not self._is_about_a_shading(statement):
                said.append(statement)
            else:
                self._leave_unread(statement)
        for statement in said:
            self._apply(statement)
        self._apply_conventions()
        self._settle_claims()
        for statement in said:
            self._confirm(statement, said)
        drawn = [Guess(claim.style.name, claim.meaning, claim.sentence) for claim in self.claims]
        unread = [sentence for sentence in self.prose.sentences if sentence in self.unread]
        return Guesses((*drawn, *self.undrawn), tuple(unread), self.layout, self.prose)

    def _heed_gaps(self) -> None:
        before = {later: earlier for earlier, later in pairwise(self.prose.sentences)}
        for gap in self.prose.gaps:
            if not vocabulary().exceptions.isdisjoint(gap.words):
                self.qualified |= {gap.sentence, before.get(gap.sentence, "")}
            if {"wrong", "rule"}.issubset(gap.words) and not pointing.mentions(gap.words):
                self.qualified.update(self.prose.sentences)
            names = {style.name for style in pointing.spoken_of(gap, self.styles)} if gap.words else set()
            self.doubted |= names
            if {"either", "or"}.issubset(gap.words):
                self.of_one_kind |= names
            if not vocabulary().taking_back.isdisjoint(gap.words):
                self.refused |= names
            elif not vocabulary().qualifiers.isdisjoint(gap.words):
                self.refused |= names & {style.name for style in self.styles if style.form == "cage"}
        if self.prose.gaps:
            self.doubted |= {style.name for style in self.styles if has_odd_totals(style, self.layout)}

    def _heed_letters(self) -> None:
        """A V may be an inequality, and an X a sign for times or any other mark. Only the prose can tell."""
        spoken = frozenset(shape for each in self.prose.statements for shape in each.sense.subject.shapes)
        letters = [style for style in self.styles if style.form == "letter"]
        has_signs = "sign" in spoken or any(style.form == "sign" for style in self.styles)
        if has_signs or self.prose.gaps:
            named = pointing.of_shapes(spoken, letters)
            self.doubted |= {style.name for style in letters if style not in named}
        if "v" in spoken and not pointing.of_shapes(frozenset("v"), letters):
            self.refused |= {style.name for style in pointing.pointing_down(self.styles)}

    def _has_its_count(self, statement: Statement) -> bool:
        """Whether the link has as many marks as the prose says, as it does in "both diagonals"."""
        sense, entry = statement.sense, statement.sense.entry
        if sense.count is None or entry is None:
            return True
        drawn = sum(len(style.marks) for style in self.chooser.styles_for(sense.subject, entry))
        return sense.count == drawn + sum(rule.kind == entry.kind for rule in self.stated)

    def _is_about_a_shading(self, statement: Statement) -> bool:
        """Where the solver shades cells, "shaded cells" are not those with a grey mark."""
        sense = statement.sense
        if sense.role != "definition" or sense.subject.colours or not sense.subject.shapes <= {"area"}:
            return False
        if "shaded" not in statement.sentence.lower():
            return False
        return any(family == "shading" for family, _ in layers_in(self.prose.sentences, self.prose.sentences))

    def _leave_unread(self, statement: Statement) -> None:
        self.unread.add(statement.sentence)
        if entry := statement.sense.entry:
            self.doubted |= {style.name for style in self.chooser.styles_for(statement.sense.subject, entry)}

    def _apply(self, statement: Statement) -> None:
        sense, entry = statement.sense, statement.sense.entry
        if not entry or not entry.kind or sense.role == "remark":
            return
        meaning = Meaning(entry.kind, FrozenMap(sense.settings))
        if not entry.about:
            self._add_undrawn(meaning, statement.sentence)
            return
        pointed_at = self.chooser.styles_for(sense.subject, entry)
        styles = self.labels.choose(statement, entry, pointed_at)
        if meaning.kind == conditions.KIND:
            others = pointing.of_subject(sense.subject, self.styles)
            self.doubted |= {style.name for style in others if style not in styles}
        if not styles and not is_stated(meaning, self.stated, self.layout):
            self.unread.add(statement.sentence)
        for style in styles:
            if not _adds_to_a_cage(meaning, style):
                self.spoken_for.add(style.name)
            if fitted := fitted_to(style, meaning, entry, self.layout):
                is_firm = sense.role in ("definition", "name") and not entry.replaces
                self.claims.append(_Claim(style, fitted, statement.sentence, is_firm, entry.replaces))
                if style.form == "circle":
                    self._heed_other_circles(statement, style, entry)
            else:
                self.unread.add(statement.sentence)
                self.doubted.add(style.name)
                self.replaced.add((style.name, entry.replaces))

    def _heed_other_circles(self, statement: Statement, style: Style, entry: PhraseEntry) -> None:
        """A circle that was taken for a part of a line may be one of those that the sentence means."""
        alike = set(style.lookalikes) - set(all_cells(style.marks))
        if registry.find(entry.kind).drawn_as.takes_lookalikes:
            has_colour = bool(statement.sense.subject.colours)
            left_out = set() if has_colour else pointing.circles_of_lines(self.styles) - set(style.lookalikes)
        else:
            left_out = alike
        if left_out:
            self.unread.add(statement.sentence)
        for other in self.styles:
            if other.form == "thermometer" and any(mark.cells[0] in alike for mark in other.marks):
                self.doubted.add(other.name)

    def _add_undrawn(self, meaning: Meaning, sentence: str) -> None:
        if not suits_grid(meaning, self.layout) or sentence in self.qualified:
            self.unread.add(sentence)
        elif not is_stated(meaning, self.stated, self.layout) and all(
            each.meaning != meaning for each in self.undrawn
        ):
            self.undrawn.append(Guess("", meaning, sentence))

    def _apply_conventions(self) -> None:
        for entry in (
            each for each in entries() if each.usual or (each.customary and not self.prose.sentences)
        ):
            for style in pointing.candidates(entry, entry.about, self.styles):
                if style.name in self.spoken_for or not looks_usual(style, entry):
                    continue
                if meaning := fitted_to(style, Meaning(entry.kind), entry, self.layout):
                    self.claims.append(_Claim(style, meaning, "", is_firm=self._only_forbids_repeats(style)))

    def _only_forbids_repeats(self, style: Style) -> bool:
        """Whether it is of cages without totals, whose usual meaning a sentence states in full."""
        if style.form != "cage" or any(mark.label for mark in style.marks):
            return False
        said = [each.sense for each in self.prose.statements if each.sense.forbids_repeats]
        return any(style in pointing.of_subject(sense.subject, self.styles) for sense in said)

    def _settle_claims(self) -> None:
        """Keep one claim for each style and kind, and none where the prose leaves a doubt."""
        by_style: dict[str, list[_Claim]] = {}
        for claim in self.claims:
            by_style.setdefault(claim.style.name, []).append(claim)
        self.claims = []
        for name, claims in by_style.items():
            merged = [] if name in self.refused else _merged(claims)
            if name in self.of_one_kind and len(merged) > 1:
                merged = []
            is_doubted = name in self.doubted or any(_reads_labels(claim.meaning) for claim in merged)
            kept = [claim for claim in merged if claim.is_firm or not is_doubted]
            kept = [claim for claim in kept if (name, claim.meaning.kind) not in self.replaced]
            kinds = {kind for claim in kept for kind in (claim.meaning.kind, claim.replaces)}
            self.unread |= {claim.sentence for claim in claims if claim.meaning.kind not in kinds}
            self.claims += kept

    def _confirm(self, statement: Statement, said: Sequence[Statement]) -> None:
        """What adds nothing is read only if it is true of the meanings that were found."""
        sense = statement.sense
        if sense.entry and sense.entry.all_given:
            self._apply_all_given(statement, said)
        elif sense.role in ("remark", "title"):
            if not self._is_borne_out(statement):
                self.unread.add(statement.sentence)
        elif self._is_stretched(sense):
            self.unread.add(statement.sentence)
        if any(map(self._forbids_repeats_in_vain, statement.senses)) or self._is_no_killer(statement):
            self.unread.add(statement.sentence)

    def _is_stretched(self, sense: Sense) -> bool:
        """Whether it got a style of another shape or a far colour, or just the nearest of several colours."""
        if not sense.entry or not (chosen := self.chooser.styles_for(sense.subject, sense.entry)):
            return False
        subject = replace(sense.subject, shapes=sense.subject.shapes or sense.entry.about)
        meant = pointing.of_subject(subject, [each for each in self.styles if each.form in sense.entry.forms])
        colours = {style.colour for style in chosen}
        passed_over = [style for style in meant if subject.colours and style.colour not in colours]
        return any(style not in meant for style in chosen) or not all(map(self._kinds_of, passed_over))

    def _is_no_killer(self, statement: Statement) -> bool:
        """Whether it only calls the cages killers, while the link lets their digits repeat."""
        sense = statement.sense
        if sense.role != "title" or "killer" not in statement.sentence.lower():
            return False
        styles = pointing.of_subject(sense.subject, self.styles)
        return any("repeats" in style.name.split() for style in styles)

    def _forbids_repeats_in_vain(self, sense: Sense) -> bool:
        if not sense.forbids_repeats or not sense.entry:
            return False
        styles = self.chooser.styles_for(sense.subject, sense.entry)
        return any(sense.entry.with_repeats in self._kinds_of(style) for style in styles)

    def _apply_all_given(self, statement: Statement, said: Sequence[Statement]) -> None:
        """If it may be about some dots or all, it is applied to those few, and is not called read."""
        senses = [each.sense for each in said]
        definitions = [each for each in senses if each.role == "definition" and each.settings]
        subject = narrowest_subject(statement, said)
        forms = {style.form for style in self.styles}
        whole = statement.sense.subject
        if (
            subject.shapes == {"circle"}
            and "dot" in forms
            and forms.isdisjoint(vocabulary().shapes["circle"])
        ):
            subject, whole = (replace(each, shapes=frozenset({"dot"})) for each in (subject, whole))
        meanings = negative_rules(subject, definitions)
        are_marks_known = all(map(self._kinds_of, possible_marks(subject, self.styles)))
        if not meanings or not are_marks_known or is_denied(subject, said):
            self.unread.add(statement.sentence)
            return
        if meanings != negative_rules(whole, definitions):
            self.unread.add(statement.sentence)
        for meaning in meanings:
            self._add_undrawn(meaning, statement.sentence)

    def _is_borne_out(self, statement: Statement) -> bool:
        subject = statement.sense.subject
        kinds = {each.entry.kind for each in statement.senses if each.entry}
        if statement.sense.role == "title":
            kinds = {entry.kind for entry in entries() if entry.about & subject.shapes}
            if not subject.shapes:
                return True
        styles = pointing.of_subject(subject, self.styles)
        found = {kind for style in styles for kind in self._kinds_of(style)}
        found |= {rule.kind for rule in self.stated} | {each.meaning.kind for each in self.undrawn}
        return not kinds.isdisjoint(found)

    def _kinds_of(self, style: Style) -> set[str]:
        return {claim.meaning.kind for claim in self.claims if claim.style.name == style.name}


def _reads_labels(meaning: Meaning) -> bool:
    return conditions.reads_labels(str(meaning.settings.get("require", "")))


def _adds_to_a_cage(meaning: Meaning, style: Style) -> bool:
    """A cage of which only more is demanded, such as a prime total, keeps its usual meaning too."""
    return style.form == "cage" and meaning.kind == conditions.KIND and not _reads_labels(meaning)


def _merged(claims: Sequence[_Claim]) -> list[_Claim]:
    """One claim of each kind. If two disagree on a setting, the style gets no meaning."""
    replacements = {claim.replaces: claim.meaning.kind for claim in claims}
    by_kind: dict[str, _Claim] = {}
    own_rules = {claim.meaning: claim for claim in claims if claim.meaning.kind == conditions.KIND}
    for claim in (claim for claim in claims if claim.meaning not in own_rules):
        kind = replacements.get(claim.meaning.kind, claim.meaning.kind)
        earlier = by_kind.get(kind, claim)
        settings = {**earlier.meaning.settings, **claim.meaning.settings}
        if any(settings[key] != value for key, value in earlier.meaning.settings.items()):
            return []
        by_kind[kind] = replace(
            earlier if earlier.is_firm or not claim.is_firm else claim,
            meaning=Meaning(kind, FrozenMap(settings)),
            replaces=earlier.replaces or claim.replaces,
        )
    return [*by_kind.values(), *own_rules.values()]
