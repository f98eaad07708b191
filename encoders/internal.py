"""How the code marks a member of a public class that is not part of the public API.

A leading underscore means "only for this class or module". A member that other modules of this package
need, but that programs must not rely on, is marked with `@internal` instead. It may change in any release.
"""

from typing import TypeVar

Function = TypeVar("Function")

INTERNAL = {"is_internal": True}
"""The same mark for a field of a dataclass: `field(metadata=INTERNAL)`."""


def internal(function: Function) -> Function:
    """Mark a method, or the function of a property or a class method."""
    vars(function).update(INTERNAL)
    return function
