"""Changes rules by key and value, and refuses those that cannot make a game."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from enum import StrEnum
from typing import Any

from .limits import MAX_DEALS, MAX_POINTS
from .names import tidy
from .problems import Code, Problem, RefusedError, refuse_if_any
from .rules import End, Rules, Scoring
from .text import Text

RULE_KEYS = tuple(field.name for field in fields(Rules) if field.name != "end")
END_KEYS = ("deals", "score")
RANGES = {
    "packs": (1, 4),
    "jokers": (0, 12),
    "hand_size": (3, 20),
    "opening": (0, 500),
    "ace_value": (1, 200),
    "low_ace_value": (0, 200),
    "joker_value": (0, 200),
    "romi_bonus": (0, 1000),
    "unopened_penalty": (0, 1000),
    "out_bonus": (0, 1000),
    "deals": (1, MAX_DEALS),
    "score": (-MAX_POINTS, MAX_POINTS),
}
NO_NUMBER = Text("A number is missing.")
_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,9}|[1-9]\d{0,2}([ .,]\d{3}){1,2})", re.ASCII)


def read_whole_number(text: str) -> int | None:
    """A number as people type it: `-25`, `−25`, `+25`, `1 000`, `1.000`."""
    text = re.sub(r"^([+-]) ", r"\1", tidy(text).replace("−", "-").replace("–", "-"))
    return int(re.sub(r"[ .,]", "", text)) if _WHOLE_NUMBER.fullmatch(text) else None


def with_rules(base: Rules, changes: Mapping[str, object]) -> Rules:
    """Applies values that may be text, as on a command line. `deals` and `score` replace the end."""
    values: dict[str, Any] = {}
    problems: list[Problem] = []
    for typed_key, value in changes.items():
        key = _slug(typed_key)
        try:
            values[key] = _read_value(key, value)
        except RefusedError as error:
            problems += error.problems
    refuse_if_any(problems)
    if end := {key: values.pop(key) for key in END_KEYS if key in values}:
        values["end"] = End(**end)
    rules = replace(base, **values)
    refuse_if_any(check_rules(rules))
    return rules


def rule_values(rules: Rules) -> dict[str, Any]:
    """Every rule but the end, by key."""
    return {key: getattr(rules, key) for key in RULE_KEYS}


def _slug(text: str) -> str:
    return re.sub(r"[ -]", "_", tidy(text).casefold())


def _bad(key: str, text: Text) -> Problem:
    return Problem(Code.BAD_RULE, text, part=key)


def _read_value(key: str, value: object) -> object:
    typed = tidy(str(value))[:30]
    if key not in RULE_KEYS + END_KEYS:
        text = Text("There is no such rule. The rules are: %(keys)s.", keys=", ".join(RULE_KEYS + END_KEYS))
    elif key in END_KEYS and (value is None or not typed):
        return None
    elif key in RANGES:
        low, high = RANGES[key]
        # In a file's 1.125 the point does not part thousands.
        number = (
            (int(value) if value.is_integer() else None)
            if isinstance(value, float)
            else read_whole_number(typed)
        )
        if number is not None and low <= number <= high:
            return number
        text = Text(
            "“%(value)s” is not a whole number from %(low)s to %(high)s.", value=typed, low=low, high=high
        )
        text = text if typed else NO_NUMBER
    else:
        default = getattr(Rules(), key)
        options = {str(o): o for o in type(default)} if isinstance(default, StrEnum) else _TRUTH
        if _slug(typed) in options:
            return options[_slug(typed)]
        listed = "true, false" if options is _TRUTH else ", ".join(options)
        text = Text("“%(value)s” is not one of: %(options)s.", value=typed, options=listed)
    raise RefusedError(_bad(key[:30], text))


def check_rules(rules: Rules) -> Iterator[Problem]:
    if rules.fixed_hand and not rules.discards:
        yield _bad(
            "fixed_hand", Text("Without discards a hand grows, so the number of cards cannot be fixed.")
        )
    if rules.strict_closing and not rules.discards:
        yield _bad("strict_closing", Text("A game without discards cannot be closed by a discard."))
    if rules.robbing and rules.table_scores:
        yield _bad("robbing", Text("A table that is taken apart has no areas of the players' own to score."))
    if rules.fixed_hand and rules.opening > rules.hand_size * max(10, rules.ace_value, rules.low_ace_value):
        yield _bad("opening", Text("No hand of %(size)s cards is worth that much.", size=rules.hand_size))
    yield from _check_end(rules)


def _check_end(rules: Rules) -> Iterator[Problem]:
    deals, score = rules.end.deals, rules.end.score
    if deals is None and score is None:
        yield _bad("deals", Text("A partie needs an end: a number of deals, a score, or both."))
    elif score == 0:
        yield _bad("score", Text("Everyone starts at 0, so that cannot be the target."))
    elif score is not None and not rules.out_bonus:
        if score > 0 and rules.scoring is Scoring.MINUS_HAND:
            yield _bad("score", Text("Totals only fall under these rules, so the target must be below 0."))
        elif score < 0 and rules.scoring is Scoring.PENALTY:
            yield _bad("score", Text("Totals only rise under these rules, so the target must be above 0."))
