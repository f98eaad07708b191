"""Rules and encodings of one's own."""

import os
from contextlib import suppress
from pathlib import Path

from encoders.errors import InputError
from encoders.formats.reading import read_file
from encoders.rules import registry


def load_plugin(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Run a Python file, and make its rules and encodings known. Their names are returned."""
    return tuple(registry.install_plugin(str(path), read_file(Path(path))))


def plugin_fault(error: Exception) -> str | None:
    """A message with the plug-in's file and line, if the exception came through a plug-in's code."""
    from traceback import walk_tb

    files = registry.plugin_sources()
    modules = _modules_of_plugins()
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        is_generated = file == "<string>"  # Such as a dataclass's methods.
        if file in files or (frame.f_globals.get("__name__") in modules and not is_generated):
            return f"the plug-in {file}, line {line} failed: {type(error).__name__}: {error}"
    return None


def _modules_of_plugins() -> set[str]:
    modules = set()
    with suppress(InputError):  # An installed plug-in that cannot load has run no rule.
        modules = {rule.__module__ for rule in registry.kinds().values()}
    return {module for module in modules if not module.startswith("encoders.")}
