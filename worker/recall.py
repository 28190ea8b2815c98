"""Values that are taken from an earlier analysis if it has them, and otherwise worked out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recall(Generic[Value]):
    """A key must hold all that its value depends on."""

    def __init__(self, earlier: dict[str, Value] | None = None) -> None:
        self.earlier = earlier or {}
        # Only what this analysis has asked for, so that nothing of a deleted sentence is passed on.
        self.used: dict[str, Value] = {}

    def one(self, key: str, compute: Callable[[], Value]) -> Value:
        value = self.used[key] = self.earlier[key] if key in self.earlier else compute()
        return value

    def many(self, keys: Sequence[str], compute: Callable[[list[int]], Iterable[Value]]) -> list[Value]:
        """`compute` gets the positions of all missing keys at once, and is not called if there is none."""
        earlier = self.earlier
        missing = [position for position, key in enumerate(keys) if key not in earlier]
        computed = iter(compute(missing) if missing else ())
        values = [earlier[key] if key in earlier else next(computed) for key in keys]
        self.used.update(zip(keys, values, strict=True))
        return values
