"""What the user says that styles mean: `--as "green line=whisper gap=4,grey cell=decoration"`."""

import json
import re
from collections.abc import Sequence

from encoders.errors import InputError, at, quoted
from encoders.formats.drawings.forms import fits
from encoders.model.fields import canonical
from encoders.model.frozen import FrozenMap
from encoders.model.styles import Meaning, Style
from encoders.rules import registry
from encoders.rules.bases import listed
from encoders.rules.everyday_names import kind_named, kinds_called

DECORATION = "decoration"

_SETTING = re.compile(r"\s+([\w-]+)\s*=\s*")


def entries_in(read_as: str) -> list[str]:
    """The parts between commas. A comma inside square brackets belongs to a list."""
    entries: list[str] = []
    depth = 0
    for piece in read_as.split(","):
        if depth > 0:
            entries[-1] += f",{piece}"
        else:
            entries.append(piece)
        depth += piece.count("[") - piece.count("]")
    return [entry.strip() for entry in entries]


def chosen_meanings(read_as: str | None, styles: Sequence[Style]) -> dict[Style, list[Meaning]]:
    """The meanings of each style that is named. Decoration has none. Entries without = are passed over."""
    chosen: dict[Style, list[Meaning]] = {}
    for entry in entries_in(read_as or ""):
        name, equals, kinds = entry.partition("=")
        if equals:
            with at(f"as {quoted(entry)}"):
                style = _style_called(name, styles)
                meanings = chosen.setdefault(style, [])
                if canonical(kinds) != DECORATION:
                    meanings += [_meaning(text.strip(), style) for text in re.split(r"\+(?=\s*\w)", kinds)]
    return chosen


def _style_called(name: str, styles: Sequence[Style]) -> Style:
    wanted = canonical(name).replace("gray", "grey")
    for style in styles:
        if canonical(style.name) in (wanted, wanted.removesuffix("s")):
            return style
    drawn = listed(repr(style.name) for style in styles)
    raise InputError(f"unknown style {quoted(name.strip())}; this link has {drawn}")


def _meaning(text: str, style: Style) -> Meaning:
    name, *words = _SETTING.split(text)
    if not name:
        raise InputError(f"a kind of rule, or '{DECORATION}', must follow the =")
    kind = _kind_called(name, style)
    # On any sort of line, "parity" and "parity rule" are a parity line.
    in_full = (name, f"{name} {style.form}", f"{canonical(name).split('-')[0]} line")
    named = filter(None, (kind_named(each, registry.kinds()) for each in in_full))
    settings = next((dict(implied) for its_kind, implied in named if its_kind == kind), {})
    for key, value in zip(words[::2], words[1::2], strict=True):
        settings[key.lower().replace("-", "_")] = _value(value)
    return Meaning(kind, FrozenMap(settings))


def _kind_called(name: str, style: Style) -> str:
    """Of the kinds that an everyday name may stand for, the one that fits the style."""
    known = registry.kinds()
    kinds = (
        kinds_called(name, known) or kinds_called(f"{name} {style.form}", known) or [registry.find(name).kind]
    )
    fitting = [kind for kind in kinds if fits(style.form, kind)] or kinds
    if canonical(style.name) in fitting:
        return canonical(style.name)
    if len(fitting) > 1:
        raise InputError(f"{quoted(name)} may be {listed(fitting, 'or')}; say which")
    return fitting[0]


def _value(text: str) -> object:
    """A number, true, false or a list as in JSON. Anything else is a word."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text.strip()
