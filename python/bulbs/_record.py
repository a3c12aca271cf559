"""A JSON object of the library's, with its fields as attributes."""

import copy
import json
from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, get_args, get_origin, get_type_hints

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from 1."""

LONGEST_SHOWN = 80


class Record(Mapping[str, Any]):
    """A field is `record.name` or `record["name"]`. An attribute that does not apply is None.

    A subclass declares its fields, and their types say which lists are cells and which objects are records.
    """

    _declared: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls._declared = {name: hint for name, hint in get_type_hints(cls).items() if not name.startswith("_")}

    def __init__(self, fields: str | dict[str, Any]) -> None:
        self._fields: dict[str, Any] = json.loads(fields) if isinstance(fields, str) else fields

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that the command prints, in which a cell is a list."""
        return copy.deepcopy(self._fields)

    def __getitem__(self, name: str) -> Any:
        return typed(self._fields[name], self._declared.get(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._declared]

    def __repr__(self) -> str:
        shown = (f"{name}={shortened(self[name])}" for name in self if name not in ("version", "source", "id"))
        return f"{type(self).__name__}({', '.join(shown)})"

    # A type checker must know only the declared fields.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not name.startswith("_") and (name in self._fields or name in self._declared):
                return self.get(name)
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")


def typed(value: Any, hint: Any) -> Any:
    """A JSON value as its declared type. It shares no list with the original."""
    if isinstance(hint, UnionType):
        choices = [choice for choice in get_args(hint) if choice is not NoneType]
        hint = choices[-1] if isinstance(value, dict) else choices[0]
    if isinstance(value, dict):
        return hint(value) if isinstance(hint, type) and issubclass(hint, Record) else Record(value)
    if not isinstance(value, list):
        return value
    if hint == Cell:
        return tuple(value)
    item_hint = get_args(hint)[0] if get_origin(hint) is list else None
    if item_hint == Cell:
        return list(map(tuple, value))
    return [typed(item, item_hint) for item in value]


def shortened(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "..."
