"""`--guess`: giving a link's styles the meanings that its prose suggests."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from encoders.errors import InputError
from encoders.formats.drawings.elements import TEXT
from encoders.formats.drawings.meanings import rules_for
from encoders.formats.links.borrowed_clues import as_the_prose_allows
from encoders.formats.links.sketch import Chosen, Sketch
from encoders.formats.prose.applicability import undrawn_rule
from encoders.formats.prose.guessing import Guesses, guess
from encoders.formats.prose.layers import layers_in
from encoders.model.cell import names
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Origin, Rule
from encoders.model.styles import Guess, Style
from encoders.model.verdict_scope import Ignored, sentences, sentences_in
from encoders.rules.digits.givens import Givens
from encoders.rules.layered.chaos import ChaosConstruction
from encoders.rules.lint import broken_guesses

NEGATIVE_KINDS = ("negative-kropki", "negative-xv")
"""What "all are given" may state."""


def with_guesses(
    sketch: Sketch, prose: str, styles: Sequence[Style], chosen: Chosen
) -> tuple[Sketch, Guesses]:
    """The meanings that the user has chosen override the guesses."""
    found = _without_contested(_guess(sketch, prose, styles, by_gist=True), styles)
    sketch = _on_layout(sketch, found.layout)
    sketch = sketch.without_cages(sketch.cages_of([*chosen, *guessed_styles(styles, found)]))
    kinds = {rule.kind for rule in sketch.rules}
    sketch = as_the_prose_allows(sketch, styles, found)
    found = _with_kinds_unread(found, kinds - {rule.kind for rule in sketch.rules})
    if _may_miss_marks(sketch, chosen, found):
        found = _without_negative_rules(found)
    return sketch, _apart_from(chosen, found)


def guessed_rules(found: Guesses, styles: Sequence[Style], layout: Layout) -> list[Rule]:
    """Style by style, and then those that are not drawn."""
    rules = []
    for style in styles:
        for each in _guesses_for(style.name, found):
            rules += [rule.with_origin(_origin_of(each)) for rule in rules_for(style, each.meaning, layout)]
    for each in _guesses_for("", found):
        rules.append(undrawn_rule(each.meaning).with_origin(_origin_of(each)))
    return rules


def with_layers(puzzle: Puzzle, found: Guesses) -> Puzzle:
    """The puzzle with the layers that its prose describes, where they suit it and no rule has them yet."""
    if not found.prose.gaps:
        return puzzle
    families = set()
    for family, layer in layers_in(found.prose.sentences, found.unread):
        layout, rule = puzzle.layout, undrawn_rule(layer.meaning).with_origin(_origin_of(layer))
        if isinstance(rule, ChaosConstruction) and _lacks_only_boxes(layout):
            layout = replace(layout, region_size=len(layout.digits))
        if family not in families:
            with suppress(InputError):
                puzzle = replace(puzzle, layout=layout, rules=[*puzzle.rules, rule])
                families.add(family)
    return puzzle


def _lacks_only_boxes(layout: Layout) -> bool:
    return layout.houses and not layout.boxes and layout.height == layout.width == len(layout.digits)


def without_guesses(sketch: Sketch, styles: Sequence[Style], chosen: Chosen) -> Sketch:
    """No guess adds a rule, but the link's own clues go no further than a guess would take them."""
    found = _guess(sketch, sketch.texts.get("rules_text", ""), styles, by_gist=False)
    return as_the_prose_allows(sketch.without_cages(sketch.cages_of(chosen)), styles, found)


def guessed_styles(styles: Sequence[Style], found: Guesses) -> list[Style]:
    return [style for style in styles if _guesses_for(style.name, found)]


def awaiting_values(style: Style, found: Guesses) -> Style:
    meanings = [each.meaning for each in found.on_unknown_values if each.style == style.name]
    return replace(style, awaiting_values=meanings[0]) if len(meanings) == 1 else style


def _guesses_for(style_name: str, found: Guesses) -> list[Guess]:
    return [each for each in found.guesses if each.style == style_name]


def _guess(sketch: Sketch, prose: str, styles: Sequence[Style], by_gist: bool) -> Guesses:
    """Cages are drawings like any other here, and become killers only by a guess."""
    rules = sketch.without_cages(sketch.stated_cages).rules
    stated = [Givens(sketch.givens), *rules] if sketch.givens else rules
    return guess(prose, styles, stated, sketch.layout, by_gist)


def _origin_of(guess: Guess) -> Origin:
    return Origin(guess.style, True, sentences_in([guess.sentence]), (), frozenset(guess.meaning.settings))


def with_prose_read(puzzle: Puzzle, found: Guesses) -> Puzzle:
    """The puzzle with each sentence that was read beside the rules that state it, if any do."""
    left = set(sentences_in(found.unread))
    read = [sentence for sentence in dict.fromkeys(sentences(puzzle.rules_text)) if sentence not in left]
    kinds_stated = defaultdict(set)
    for statement in found.prose.statements:
        if statement.sense.entry:
            kinds_stated[statement.sentence].add(statement.sense.entry.kind)
    reasons = {sentence for rule in puzzle.rules for sentence in rule.origin.sentences}
    rules = []
    for rule in puzzle.rules:
        origin = rule.origin
        stated = [sentence for sentence in origin.sentences if sentence not in left]
        partly = [sentence for sentence in origin.sentences if sentence in left]
        if origin.sentences or not origin.guessed:
            stated += [each for each in read if rule.kind in kinds_stated[each] and each not in reasons]
        rules.append(rule.with_origin(origin._replace(sentences=tuple(stated), partly=tuple(partly))))
    placed = {sentence for rule in rules for sentence in rule.origin.sentences}
    reading = replace(
        puzzle.reading,
        sentences=tuple(sentence for sentence in read if sentence not in placed),
        no_rule_guessed=not puzzle.reading.guessed,
    )
    puzzle = replace(puzzle, rules=rules, reading=reading)
    warnings = (*puzzle.warnings, *broken_guesses(puzzle).values())
    return replace(puzzle, reading=replace(puzzle.reading, warnings=warnings))


def _without_contested(found: Guesses, styles: Sequence[Style]) -> Guesses:
    """A shape does not get its usual meaning if a sentence that was not read lists its cells."""
    unread = " ".join(found.unread)
    contested = []
    for style in styles:
        if any(len(mark.cells) > 1 and names(mark.cells) in unread for mark in style.marks):
            contested += [each for each in _guesses_for(style.name, found) if not each.sentence]
    return _withdrawn(found, contested, [])


def _with_kinds_unread(found: Guesses, withheld: set[str]) -> Guesses:
    """A sentence has not been followed if the link's own clues of its kind are withheld."""
    unread = [
        statement.sentence
        for statement in found.prose.statements
        if (entry := statement.sense.entry)
        and (entry.kind in withheld or (entry.all_given and not withheld.isdisjoint(NEGATIVE_KINDS)))
    ]
    return _withdrawn(found, [], unread)


def _may_miss_marks(sketch: Sketch, chosen: Chosen, found: Guesses) -> bool:
    """Marks may hide in what could not be read, such as an image, or have been given another meaning."""
    if any(isinstance(each, Ignored) for each in sketch.unapplied):
        return True
    for style, meanings in chosen.items():
        guessed = [each.meaning for each in _guesses_for(style.name, found)]
        if style.form in ("dot", "letter") and guessed:
            theirs = [rule for meaning in meanings for rule in rules_for(style, meaning, sketch.layout)]
            if theirs != [rule for meaning in guessed for rule in rules_for(style, meaning, sketch.layout)]:
                return True
    return False


def _without_negative_rules(found: Guesses) -> Guesses:
    """With a mark missing, "all are given" would forbid the very pair that it marks."""
    negative = [each for each in found.guesses if each.meaning.kind in NEGATIVE_KINDS]
    return _withdrawn(found, negative, [each.sentence for each in negative])


def _withdrawn(found: Guesses, guesses: Sequence[Guess], sentences: Sequence[str]) -> Guesses:
    return replace(
        found,
        guesses=tuple(each for each in found.guesses if each not in guesses),
        unread=tuple(dict.fromkeys([*found.unread, *filter(None, sentences)])),
    )


def _apart_from(chosen: Chosen, found: Guesses) -> Guesses:
    """A sentence whose guess gives way to another kind has not been followed, and so is unread."""
    kinds = {style.name: {meaning.kind for meaning in meanings} for style, meanings in chosen.items()}
    overridden = [each for each in found.guesses if each.style in kinds]
    dropped = [each.sentence for each in overridden if each.meaning.kind not in kinds[each.style]]
    return _withdrawn(found, overridden, dropped)


def _on_layout(sketch: Sketch, layout: Layout) -> Sketch:
    """A given such as 0 was only a text until the prose made it a digit."""
    if layout == sketch.layout:
        return sketch
    reports = [each for each in sketch.unapplied if isinstance(each, Ignored)]
    texts = [each for each in reports if each.what == TEXT]
    changed = replace(sketch.without(texts), layout=layout, givens=dict(sketch.givens))
    for text in texts:
        changed.add_given(text.cells[0], text.text)
    return changed
