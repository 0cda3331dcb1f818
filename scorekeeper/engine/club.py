"""What a group of players has agreed on for all its parties."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from .limits import MAX_NAME
from .names import name_key
from .problems import Code, Problem, RefusedError
from .rules import Rules
from .stakes import Stakes
from .text import Text

MAX_RULE_SETS = 20


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str
    game: str
    rules: Rules


@dataclass(frozen=True, slots=True)
class ClubSettings:
    name: str = ""
    rule_sets: tuple[RuleSet, ...] = ()
    #: What new parties are played for.
    stakes: Stakes | None = None

    def without_rule_set(self, name: str) -> ClubSettings:
        return replace(self, rule_sets=tuple(s for s in self.rule_sets if name_key(s.name) != name_key(name)))

    def with_rule_set(self, rule_set: RuleSet) -> ClubSettings:
        """In place of one with the same name, which must be of the same game."""
        for kept in self.rule_sets:
            if name_key(kept.name) == name_key(rule_set.name) and kept.game != rule_set.game:
                text = Text("“%(name)s” is kept for another game. Choose another name.", name=kept.name)
                raise RefusedError(Problem(Code.BAD_NAME, text, part="keep_as"))
        return replace(self, rule_sets=(*self.without_rule_set(rule_set.name).rule_sets, rule_set))


def check_settings(settings: ClubSettings) -> Iterator[Problem]:
    if len(settings.name) > MAX_NAME or not all(0 < len(s.name) <= MAX_NAME for s in settings.rule_sets):
        yield Problem(Code.BAD_NAME, Text("A name takes 1 to %(limit)s letters.", limit=MAX_NAME))
    if len(settings.rule_sets) > MAX_RULE_SETS:
        yield Problem(
            Code.TOO_LARGE, Text("A club keeps %(limit)s sets of rules at most.", limit=MAX_RULE_SETS)
        )
