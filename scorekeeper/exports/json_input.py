"""Reads JSON into typed values, and names the place at fault when it cannot."""

import json
import re
from collections import Counter
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from ..engine.names import tidy
from ..engine.problems import Code, RefusedError, refusal
from ..engine.text import Text

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

MAX_FILE_BYTES = 2_000_000
#: A partie file has six levels: file, deals, deal, entries, entry, melds.
MAX_NESTING = 10
FORMAT = 1
_UNWIELDY = Text("The file holds a value that is too long or nested too deeply.")


def bad_file(text: Text) -> RefusedError:
    return refusal(Code.BAD_FILE, text)


def read_json(data: bytes) -> dict[str, Any]:
    """One object in a format that this version knows."""
    if len(data) > MAX_FILE_BYTES:
        text = Text("A partie file may be %(limit)s MB at most.", limit=MAX_FILE_BYTES // 1_000_000)
        raise refusal(Code.TOO_LARGE, text)
    try:
        value = json.loads(data, object_pairs_hook=_without_twins, parse_float=_number)
    except json.JSONDecodeError as error:
        text = Text(
            "The file is not valid JSON: see line %(line)s, column %(column)s.",
            line=error.lineno,
            column=error.colno,
        )
        raise _unreadable(data, text) from error
    except UnicodeError as error:
        raise _unreadable(
            data, Text("The file is not UTF-8 text. Save it as UTF-8 and try again.")
        ) from error
    except (RecursionError, ValueError) as error:
        raise bad_file(_UNWIELDY) from error
    found = _lower_keys(value)
    version = found.pop("format", FORMAT)
    if type(version) is int and version > FORMAT:
        text = Text(
            "The file is from a newer Scorekeeper (format %(number)s). Upgrade to open it.", number=version
        )
        raise refusal(Code.NEWER_FORMAT, text)
    if version != FORMAT:
        raise wrong_value("format")
    if _too_deep(found):
        raise bad_file(_UNWIELDY)
    return found


def _unreadable(data: bytes, fault: Text) -> RefusedError:
    """Naming the fault helps only with a file that looks like ours."""
    foreign = Text(
        "This is not a partie file or a club backup. A spreadsheet or picture cannot be read back: "
        "export the partie as “Partie file (JSON)”."
    )
    return bad_file(fault if b"{" in data.lstrip()[:8] or b'"players"' in data else foreign)


def _too_deep(value: dict[str, Any]) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        level = [
            item
            for parent in level
            for item in (parent.values() if type(parent) is dict else parent)
            if type(item) in (dict, list)
        ]
    return bool(level)


def _number(text: str) -> float:
    """Spreadsheets and scripts write 23 as 23.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(twin, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise bad_file(Text("“%(field)s” is given twice.", field=tidy(twin)[:40]))
    return found


def _lower_keys(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise bad_file(Text("Fields in curly brackets were expected here."))
    return _without_twins([(key.strip().lower(), item) for key, item in value.items() if item is not None])


def read_fields[T: DataclassInstance](value: object, shape: type[T]) -> T:
    """An unknown field is refused: a misspelt `romi` must not pass as no römi."""
    given = _lower_keys(value)
    if unknown := given.keys() - _field_names(shape):
        raise bad_file(Text("There is no field “%(field)s”.", field=tidy(min(unknown))[:40]))
    try:
        return msgspec.convert(given, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        if missing := re.search(r"missing required field `(\w+)`", str(error)):
            raise bad_file(Text("The field “%(field)s” is missing.", field=missing[1])) from error
        place = re.search(r"`\$\.(\w+)", str(error))
        raise wrong_value(place[1] if place else "?") from error


@cache
def _field_names(shape: type[DataclassInstance]) -> frozenset[str]:
    return frozenset(field.name for field in fields(shape))


def wrong_value(field: str) -> RefusedError:
    return bad_file(Text("The field “%(field)s” holds the wrong kind of value.", field=field))
