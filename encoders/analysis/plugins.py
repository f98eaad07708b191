"""Rules and encodings of one's own."""

import os
import re
from contextlib import suppress
from pathlib import Path

from encoders.core.plugged_encodings import PluggedEncoding, plugged
from encoders.errors import InputError
from encoders.formats.loading import read_file
from encoders.model.rule import Rule
from encoders.rules import registry

_from_files: dict[str, PluggedEncoding] = {}
"""The encodings that a worker gets too, since it runs the same files."""


def load_plugin(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Run a Python file, and make its rules and encodings known. Their names are returned."""
    names = registry.install_plugin(str(path), read_file(Path(path)))
    _from_files.update({str(each): each for each in plugged.values() if str(each) in names})
    return tuple(names)


def require_known_to_workers(encoding: str) -> None:
    """Refuse a choice such as "bool+counts=mine" if a part of it is defined only in this process."""
    words = re.findall("[a-z0-9-]+", encoding.lower())
    for each in plugged.values():
        if each.name in words and _from_files.get(str(each)) is not each:
            raise InputError(
                f"worker processes cannot use the encoding {each}, since no plug-in defines it; "
                "move it to a file of its own, and give that file to load_plugin"
            )


def plugin_fault(error: Exception) -> str | None:
    """A message with the plug-in's file and line, if the exception came through a plug-in's code."""
    from traceback import walk_tb

    files = registry.plugin_sources()
    modules = modules_of_plugins()
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        is_generated = file == "<string>"  # Such as a dataclass's methods.
        if file in files or (frame.f_globals.get("__name__") in modules and not is_generated):
            return f"the plug-in {file}, line {line} failed: {type(error).__name__}: {error}"
    return None


def modules_of_plugins() -> set[str]:
    """The names of the modules that add rules."""
    modules = set()
    with suppress(InputError):  # An installed plug-in that cannot load has run no rule.
        modules = {rule.__module__ for rule in registry.kinds().values()}
    return {module for module in modules if not module.startswith("encoders.")}


def is_from_a_plugin(rule: Rule) -> bool:
    """Whether its class is defined outside this package, even as a subclass of a built-in rule.

    The rules nested in it are not looked at.
    """
    return not type(rule.on_digits).__module__.startswith("encoders.")
