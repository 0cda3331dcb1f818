"""What a table has let pass in a deal."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .deals import Deal
from .problems import Code, Problem

#: A broken rule, and the players who broke it.
type Breach = tuple[Code, tuple[int, ...]]


def breaches(problems: Iterable[Problem]) -> tuple[Breach, ...]:
    return tuple((problem.code, problem.players) for problem in problems if problem.may_be_overruled)


@dataclass(frozen=True, slots=True)
class Overruling:
    """It covers the breaches that the table saw, in hands that have not changed since."""

    deal: Deal = field(default_factory=Deal)
    seen: tuple[Breach, ...] = ()

    def leaves(self, problems: Iterable[Problem], deal: Deal) -> list[Problem]:
        return [problem for problem in problems if not self._covers(problem, deal)]

    def _covers(self, problem: Problem, deal: Deal) -> bool:
        return (
            deal.id == self.deal.id
            and problem.may_be_overruled
            and (problem.code, problem.players) in self.seen
            and all(deal.entry(player).same_as(self.deal.entry(player)) for player in problem.players)
        )
