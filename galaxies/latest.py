"""Caches that keep only the last thing made."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Latest(Generic[Value]):
    """Keeps the last thing made, for as long as what it was made from stays equal."""

    def __init__(self) -> None:
        self._kept: tuple[object, Value] | None = None

    def get(self, key: object, make: Callable[[], Value]) -> Value:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, make()
        return self._kept[1]

    @property
    def value(self) -> Value | None:
        return self._kept[1] if self._kept else None


class Caches:
    """A `Latest` for each purpose."""

    def __init__(self) -> None:
        self._caches: defaultdict[object, Latest[Any]] = defaultdict(Latest)

    def __call__(self, purpose: object, key: object, make: Callable[[], Value]) -> Value:
        return self._caches[purpose].get(key, make)
