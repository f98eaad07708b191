"""Every kind of rule, found by looking through this package."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from encoders.errors import unknown
from encoders.model.fields import canonical
from encoders.model.rule import Rule


def rules_in(module: ModuleType) -> Iterator[type[Rule]]:
    """The rules that a module defines, each with a kind of its own."""
    for value in vars(module).values():
        is_rule = isinstance(value, type) and issubclass(value, Rule)
        if is_rule and value.__module__ == module.__name__ and "kind" in vars(value):
            yield value


@cache
def kinds() -> dict[str, type[Rule]]:
    package = importlib.import_module(__package__)
    modules = pkgutil.iter_modules(package.__path__, f"{__package__}.")
    found = (rule for module in modules for rule in rules_in(importlib.import_module(module.name)))
    return {rule.kind: rule for rule in sorted(found, key=lambda rule: rule.kind)}


def find(kind: str) -> type[Rule]:
    if canonical(kind) not in kinds():
        raise unknown("kind of rule", kind, kinds())
    return kinds()[canonical(kind)]
