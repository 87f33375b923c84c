"""Walking through events, to find what they hold at any depth."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any


@cache
def _field_names(kind: Any) -> tuple[str, ...] | None:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else None


def records_in(events: Iterable[object]) -> list[object]:
    """The events, and every record inside them."""
    found, waiting = [], list(events)
    while waiting:
        value = waiting.pop()
        kind: type = type(value)
        if isinstance(value, tuple):
            waiting += value
        elif (names := _field_names(kind)) is not None:
            found.append(value)
            waiting += [getattr(value, name) for name in names]
    return found
