"""A mapping for immutable objects to hold."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenMap(Mapping[Key, Value]):
    """Unlike a `MappingProxyType`, it can be hashed and sent to a worker process."""

    def __init__(self, items: Mapping[Key, Value] | Iterable[tuple[Key, Value]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: Key) -> Value:
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    # The mixins of `Mapping` would do, but they look up every key again.

    def items(self) -> ItemsView[Key, Value]:
        return self._items.items()

    def keys(self) -> KeysView[Key]:
        return self._items.keys()

    def values(self) -> ValuesView[Value]:
        return self._items.values()

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)
