"""Every kind of rule: the built-in ones, found by looking through this package, and plug-ins."""

import importlib
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from encoders.core.plugged_encodings import PluggedEncoding, plugged
from encoders.errors import InputError, quoted, unknown
from encoders.model.fields import by_field_name, canonical, coerce, keys_of
from encoders.model.rule import COMMON_KEYS, Rule
from encoders.rules.bases import listed
from encoders.rules.everyday_names import kind_named, kinds_called

ENTRY_POINT_GROUP = "gridproof.rules"

_FOLDER = Path(__file__).parent
_DECLARATION = re.compile(r'^(?:    kind = "|\[)([a-z-]+)["\]]$', re.MULTILINE)
"""The `kind` of a class, or the heading of a table in kinds.toml."""

_plugin_sources: dict[str, str] = {}
_offered: dict[str, list[PluggedEncoding]] = {}
"""The encodings that each plug-in's module offered when it ran."""
_plugin_kinds: dict[str, type[Rule]] = {}


def _rules_in(module: ModuleType) -> Iterator[type[Rule]]:
    """The rules that a module defines, each with a kind of its own."""
    for value in vars(module).values():
        is_rule = isinstance(value, type) and issubclass(value, Rule)
        if is_rule and value.__module__ == module.__name__ and "kind" in vars(value):
            yield value


@cache
def own_files() -> dict[str, Path]:
    """The file that declares each of Gridproof's own kinds. A search is far quicker than importing all."""
    files = sorted(path for path in _FOLDER.rglob("*") if path.suffix in (".py", ".toml"))
    return {kind: path for path in files for kind in _DECLARATION.findall(path.read_text(encoding="utf-8"))}


@cache
def _own(kind: str) -> type[Rule]:
    path = own_files()[kind]
    if path.suffix == ".toml":
        from encoders.rules.expressions.named_kinds import named_kinds

        return named_kinds()[kind]
    module = importlib.import_module(
        ".".join([__package__, *path.relative_to(_FOLDER).with_suffix("").parts])
    )
    return next(rule for rule in _rules_in(module) if rule.kind == kind)


@cache
def _installed() -> dict[str, type[Rule]]:
    """An entry point names a module of rules, or one rule."""
    from importlib.metadata import entry_points

    found: dict[str, type[Rule]] = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            target = entry.load()
        except Exception as error:
            raise InputError(f"the installed plug-in {entry.name} failed to load: {error!r}") from error
        rules = list(_rules_in(target)) if isinstance(target, ModuleType) else [target]
        found |= _checked(entry.name, rules)
    return found


def own_kinds() -> dict[str, type[Rule]]:
    """Those that come with Gridproof. They are found without looking through installed packages."""
    return {kind: _own(kind) for kind in own_files()}


def kinds() -> dict[str, type[Rule]]:
    return dict(sorted((own_kinds() | _installed() | _plugin_kinds).items()))


def find(kind: str) -> type[Rule]:
    """An everyday name will do. Whoever makes a rule of it must add the settings that are `implied`."""
    return _meaning_of(kind)[0]


def implied(kind: str, keys: Mapping[str, Any]) -> dict[str, Any]:
    """The keys, with those that the name of their kind implies, as "Dutch whisper" does a gap of 4."""
    return {**_meaning_of(kind)[1], **keys}


def _meaning_of(kind: str) -> tuple[type[Rule], Mapping[str, object]]:
    name = canonical(kind)
    if name in own_files():
        return _own(name), {}
    if found := _plugin_kinds.get(name) or _installed().get(name):
        return found, {}
    if named := kind_named(kind, kinds()):
        return kinds()[named[0]], named[1]
    if meant := kinds_called(kind, kinds()):
        choices = listed(map(repr, meant), "or")
        raise InputError(f"unknown kind of rule {quoted(kind)}; did you mean {choices}?")
    raise unknown("kind of rule", kind, kinds())


def can_name(rule: Rule) -> bool:
    """A puzzle file names a rule only by its kind, which must lead back to the same class."""
    own, name = type(rule.on_digits), canonical(rule.kind)
    known = kinds().get(name)
    # Loading a plug-in runs its file again, which makes a second class of the same name.
    return known is own or (known is not None and known.__name__ == own.__name__ and name in plugin_kinds())


def rule(kind: str, /, **fields: Any) -> Rule:
    """A rule of any kind, with the fields that it has in a puzzle file."""
    from encoders.rules.expressions.on_values import OnValues, reads_values

    found, fields = find(kind), implied(kind, fields)
    is_on_values = reads_values(found, fields.pop("on", None))
    rule_id = coerce(fields.pop("id", ""), str)
    made = found(**by_field_name(found, fields))
    return (OnValues(made) if is_on_values else made).with_id(rule_id)


def install_plugin(name: str, source: str) -> list[str]:
    """Run a plug-in's source as a module, and give the kinds and the encodings that it adds."""
    # The name depends on the source alone, so that every process has the same name for the same classes.
    module_name = f"gridproof_plugin_{crc32(source.encode()):08x}"
    module = sys.modules.setdefault(module_name, ModuleType(module_name))
    has_run = hasattr(module, "__file__")
    if not has_run:
        before = dict(plugged)
        try:
            exec(compile(source, name, "exec"), vars(module))
        except Exception as error:
            from traceback import extract_tb

            lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == name]
            place = f"{name}, line {lines[-1]}" if lines else name
            raise InputError(f"the plug-in {place} failed: {type(error).__name__}: {error}") from error
        finally:
            # A file runs only once, and need not keep its encodings under names of their own.
            _offered[module_name] = [each for key, each in plugged.items() if each is not before.get(key)]
            plugged.clear()
            plugged.update(before)
        module.__file__ = name
    rules = list(_rules_in(module))
    imported = [value for value in vars(module).values() if isinstance(value, PluggedEncoding)]
    encodings = {(each.part, each.name): each for each in [*imported, *_offered[module_name]]}
    added = _checked(name, rules) if rules or not encodings else {}
    _plugin_kinds.update(added)
    plugged.update(encodings)
    _plugin_sources[name] = source
    return [*added, *map(str, encodings.values())]


def use_only_plugins(sources: Mapping[str, str]) -> None:
    """Forget all other plug-ins. A cluster's worker must not judge one client's puzzle by another's rules."""
    if sources == _plugin_sources:
        return
    _plugin_kinds.clear()
    plugged.clear()
    _plugin_sources.clear()
    for name, source in sources.items():
        install_plugin(name, source)


def plugin_kinds() -> list[str]:
    return list(_plugin_kinds)


def plugin_sources() -> Mapping[str, str]:
    """What a worker process needs in order to know the same rules."""
    return dict(_plugin_sources)


def _checked(name: str, rules: list[type[Rule]]) -> dict[str, type[Rule]]:
    if not rules:
        raise InputError(f"the plug-in {name} defines no subclass of Rule with a kind, and no encoding")
    for rule in rules:
        if canonical(rule.kind) in own_files():
            raise InputError(f"the plug-in {name} cannot replace the built-in rule {rule.kind}")
        for key in keys_of(rule):
            if canonical(key) in COMMON_KEYS:
                raise InputError(
                    f"the plug-in {name}: {rule.kind} cannot have a key of its own called {quoted(key)}; "
                    f"{listed(COMMON_KEYS)} are reserved, so rename it"
                )
        if missing := sorted(rule.__abstractmethods__):
            raise InputError(f"the plug-in {name}: {rule.kind} lacks {' and '.join(missing)}")
    return {canonical(rule.kind): rule for rule in rules}
