"""The tables of English, as typed data. Each file explains its own keys."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from encoders.formats.drawings.forms import forms_of
from encoders.formats.prose.rule_names import Name, names_of_kinds
from encoders.rules import registry

Pattern = re.Pattern[str]
Words = frozenset[str]


@dataclass(frozen=True)
class Vocabulary:
    spellings: Mapping[str, str]
    misspelt: Words
    rewrites: tuple[tuple[Pattern, str], ...]
    names: Mapping[str, Name]
    harmless: Words
    telling: Words
    going_on: Pattern
    examples: Pattern
    asides: Pattern
    content: Words
    titles: Words
    exceptions: Words
    qualifiers: Words
    taking_back: Words
    doubts: Words
    modifiers: Words
    of_killers: Words
    joining: Words
    unlike_killers: Pattern
    pointing_back: Pattern
    giving_digits: tuple[Words, ...]
    hues: Mapping[str, Words]
    """Each colour word, with and without a look, and its neighbours."""
    typical: Mapping[str, str]
    shapes: Mapping[str, Words]


@dataclass(frozen=True, eq=False)
class PhraseEntry:
    """One way to say one thing."""

    kind: str
    settings: Mapping[str, object]
    facts: Mapping[str, int]
    about: Words
    forms: Words
    needs: tuple[Pattern, ...]
    gist: tuple[Pattern, ...]
    vocabulary: Words
    """The words of its patterns, apart from those that it has only `remarked`."""
    remarked: Words
    words: Pattern | None
    remarks: tuple[Pattern, ...]
    names: Words
    colours: Words
    two: Pattern | None
    with_repeats: str = ""
    replaces: str = ""
    labelled: bool | None = None
    usual: bool = False
    customary: bool = False
    borrowed: bool = False
    continues: bool = False
    full_set: bool = False
    one_style: bool = False
    houses: bool = False
    on_any_walk: bool = False
    on_closed_lines: bool = False
    all_given: bool = False
    not_all_given: bool = False


@cache
def vocabulary() -> Vocabulary:
    written = table("vocabulary")
    prefixes = ["", *(f"{look}_" for look in written["looks"].split())]
    doubts = _words(written["doubts"]) | _words(written["modifiers"])
    taking_back = _words(written["exceptions"]) | _words(written["qualifiers"]) | doubts
    return Vocabulary(
        spellings={word: usual for usual, words in written["spellings"].items() for word in words.split()},
        misspelt=_words(written["misspelt"]),
        rewrites=tuple((pattern_of(old), new) for old, new in written["rewrites"].items()),
        names=names_of_kinds(_words(written["ordinary"])),
        harmless=_words(written["harmless"]),
        telling=_words(written["telling"]),
        going_on=pattern_of(written["going_on"]),
        examples=pattern_of(written["examples"]),
        asides=pattern_of(written["asides"]),
        content=_words(written["content"]),
        titles=_words(written["titles"]),
        exceptions=_words(written["exceptions"]),
        qualifiers=taking_back | _words(written["loosening"]),
        taking_back=taking_back,
        doubts=doubts,
        modifiers=_words(written["modifiers"]),
        of_killers=_words(written["of_killers"]),
        joining=_words(written["joining"]),
        unlike_killers=pattern_of(written["unlike_killers"]),
        pointing_back=pattern_of(written["pointing_back"]),
        giving_digits=tuple(map(_words, written["giving_digits"])),
        hues={look + hue: _words(keys["near"]) for hue, keys in written["hues"].items() for look in prefixes},
        typical={hue: keys["typical"] for hue, keys in written["hues"].items()},
        shapes={shape: frozenset(forms) for shape, forms in written["shapes"].items()},
    )


@cache
def entries() -> tuple[PhraseEntry, ...]:
    written = [dict(keys) for keys in table("phrases")["entry"]]
    for name in vocabulary().names.values():
        if name.word in vocabulary().modifiers:  # They change what the other rules mean: see modifiers.py.
            continue
        of_kind = [keys for keys in written if keys.get("kind") == name.kind]
        alike = [keys for keys in of_kind if name.settings.items() <= keys.get("settings", {}).items()]
        if not alike:
            alike = [{"kind": name.kind, "settings": name.settings, **_drawn_as(name)}]
            written += alike
        alike[0]["names"] = f"{alike[0].get('names', '')} {name.word}"
    return tuple(entry_of(keys) for keys in written)


def _drawn_as(name: Name) -> dict[str, Any]:
    """The keys of an entry for a kind that is known by its name alone."""
    rule_class = registry.find(name.kind)
    forms = forms_of(rule_class)
    if not forms or "cells" in name.settings:
        return {}
    shapes = [shape for shape, its_forms in vocabulary().shapes.items() if its_forms & forms]
    return {"about": " ".join(shapes), "forms": forms, "one_style": True}


@cache
def names() -> Words:
    """What all the rules are called."""
    return frozenset(name for entry in entries() for name in entry.names)


def tells_of_a_rule(word: str) -> bool:
    known = vocabulary()
    return word.isdecimal() or any(
        word in each for each in (known.telling, known.qualifiers, known.shapes, names())
    )


@cache
def _shared() -> dict[str, str]:
    """The patterns that others may name."""
    looks, hues = table("vocabulary")["looks"].split(), table("vocabulary")["hues"]
    return {"colour": f"(?:(?:{'|'.join(looks)})_)?(?:{'|'.join(hues)})", **table("phrases")["shared"]}


def entry_of(keys: dict[str, Any]) -> PhraseEntry:
    about, words = keys.pop("about", "").split(), keys.pop("words", None)
    main_forms = [table("vocabulary")["shapes"][shape][0] for shape in about]
    called = "|".join(["{colour}", "killer", *keys.get("names", "").split()])
    two = [f"(?<!is )(?:both|2)(?: of)?(?: this)?(?: (?:{called})){{0,2}} {shape}" for shape in about]
    if "two" in keys:
        two.append(keys.pop("two"))
    needs, remarks = keys.pop("needs", ()), keys.pop("remarks", ())
    gist = keys.pop("gist", needs)
    patterns = [*needs, *gist, words or "", keys.pop("allows", "")]
    patterns += [remark for remark in remarks if remark in ("{repeats}", "no_repeat", "any_order")]
    return PhraseEntry(
        kind=keys.pop("kind", ""),
        settings={key: _frozen(value) for key, value in keys.pop("settings", {}).items()},
        facts=keys.pop("facts", {}),
        about=frozenset(about),
        forms=frozenset(keys.pop("forms", main_forms)),
        needs=tuple(pattern_of(need) for need in needs),
        gist=tuple(pattern_of(cue) for cue in gist),
        vocabulary=_words_of(patterns),
        remarked=_words_of(remarks),
        words=pattern_of(words) if words else None,
        remarks=tuple(pattern_of(remark) for remark in remarks),
        names=_words(keys.pop("names", "")),
        colours=_words(keys.pop("colours", "")),
        two=pattern_of("|".join(two)) if two else None,
        **keys,
    )


def _words_of(patterns: Iterable[str]) -> Words:
    text = expanded(" ".join(patterns), _shared())
    return frozenset(re.findall(r"\w+", re.sub(r"\{[0-9,]+\}|\[.*?\]|<[a-z]+>", " ", text)))


def expanded(text: str, shared: Mapping[str, str]) -> str:
    """A pattern, with each {name} of a shared one written out."""
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{shared[name[1]]})", text)


def pattern_of(text: str) -> Pattern:
    text = expanded(text, _shared())
    serial = count()  # No two groups may have the same name.
    text = re.sub("<([a-z]+)>", lambda name: f"(?P<{name[1]}_{next(serial)}>[0-9]{{1,3}})", text)
    return re.compile(rf"\b(?:{text.replace(' ', '[ ,]')})(?:\b|$)")


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _words(text: str) -> Words:
    return frozenset(text.split())


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
