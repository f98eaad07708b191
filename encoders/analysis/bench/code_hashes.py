"""Hashes of the code that a row measures, so that a row is measured again when that code changes."""

import ast
import site
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, resolve_name
from pathlib import Path

from encoders.analysis import environment
from encoders.analysis.bench.contenders import Contender
from encoders.analysis.bench.measure import fingerprint
from encoders.analysis.plugins import modules_of_plugins
from encoders.rules import registry

_GRIDPROOF = Path(__file__).resolve().parents[2]


def gridproof_hash() -> str:
    """Of its code and named rules, which can change within one version, and of its libraries' versions."""
    files = sorted([*_GRIDPROOF.rglob("*.py"), *_GRIDPROOF.rglob("*.toml")])
    return fingerprint(repr([environment.versions(), *(file.read_bytes() for file in files)]))


def plugin_hash(contender: Contender) -> str | None:
    """Of the plug-ins and the modules that they import, if they add a rule or the contender's encoding."""
    with_rules = modules_of_plugins()
    if not with_rules and not contender.configuration().is_plugged:
        return None
    sources = sorted(registry.plugin_sources().values())
    imported = [name for source in sources for name in _imports(source, package=None)]
    return fingerprint(repr([sources, sorted(_local_modules([*with_rules, *imported]).items())]))


def _local_modules(names: list[str]) -> dict[str, bytes]:
    """The contents of those that are not installed, and of what they import in turn."""
    contents: dict[str, bytes] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        spec = None if name in contents else _local_spec(name)
        if spec and spec.origin:
            contents[name] = Path(spec.origin).read_bytes()
            waiting.append(name.rpartition(".")[0])
            if spec.origin.endswith(".py"):
                waiting += _imports(contents[name], spec.parent)
    return contents


def _local_spec(name: str) -> ModuleSpec | None:
    try:
        spec = find_spec(name)
    except (ImportError, ValueError):  # It is no module, or an optional one that is missing.
        return None
    if not spec or not spec.origin or not Path(spec.origin).is_file():
        return None
    libraries = [str(_GRIDPROOF), sysconfig.get_path("stdlib")]
    libraries += [*site.getsitepackages(), site.getusersitepackages()]
    file = Path(spec.origin).resolve()
    return None if any(file.is_relative_to(Path(folder).resolve()) for folder in libraries) else spec


def _imports(source: str | bytes, package: str | None) -> Iterator[str]:
    """The names that may be modules. They are read from the text, since an import in a function runs late."""
    with suppress(SyntaxError):  # The row that imports this module reports the error.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and (package or not node.level):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
