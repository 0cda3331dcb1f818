"""Replays a partie into its score sheet: totals, places, dealers and the end."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from .deals import Deal
from .partie import Adjustment, Partie, Player
from .rules import End
from .scoring import Score, score_deal


class Ending(StrEnum):
    DEALS = auto()
    SCORE = auto()
    EARLY = auto()


@dataclass(frozen=True, slots=True)
class DealLine:
    number: int
    deal: Deal
    dealer: int
    scores: dict[int, Score]
    #: The running totals after this line.
    totals: dict[int, int]


@dataclass(frozen=True, slots=True)
class ExtraLine:
    """Points outside a deal: an agreed penalty or bonus, or a late arrival's start."""

    player: int
    points: int
    #: None for a start.
    adjustment: Adjustment | None
    totals: dict[int, int]


@dataclass(frozen=True, slots=True)
class Standing:
    player: Player
    total: int
    #: None for a player whom absence has helped, or who was there for no deal of a finished partie.
    place: int | None
    #: This total minus the leader's.
    gap: int


@dataclass(frozen=True, slots=True)
class Sheet:
    partie: Partie
    lines: tuple[DealLine | ExtraLine, ...]
    #: In seat order.
    standings: tuple[Standing, ...]
    ending: Ending | None
    next_dealer: Player

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def deal_lines(self) -> list[DealLine]:
        return [line for line in self.lines if isinstance(line, DealLine)]

    @property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: standing.place or len(self.standings) + 1)

    @property
    def winners(self) -> list[Player]:
        decided = self.finished and self.partie.deals
        return [standing.player for standing in self.standings if decided and standing.place == 1]

    @property
    def rotation(self) -> list[Player]:
        """The players at the table, from the next dealer on."""
        present = list(self.partie.present)
        start = present.index(self.next_dealer)
        return present[start:] + present[:start]

    @property
    def progress(self) -> float:
        """How near the end is, from 0 to 1."""
        totals = (standing.total for standing in self.standings)
        return 1.0 if self.finished else _progress(self.partie, self.partie.rules.end, totals)


def replay(partie: Partie) -> Sheet:
    replayed = _Replay(partie)
    lines = tuple(replayed.lines())
    totals = replayed.totals
    ending = Ending.EARLY if partie.ended_early else None
    end = partie.rules.end
    if end.deals is not None and len(partie.deals) >= end.deals:
        ending = Ending.DEALS
    elif partie.deals and _progress(partie, end, totals.values()) >= 1:
        ending = Ending.SCORE
    present = {player.id for player in partie.present}
    dealer = _dealer_from(partie, _first_set(partie.next_dealer, replayed.due), present.__contains__)
    # Where the table scores, missing a deal is no advantage.
    unplaced = set() if partie.rules.table_scores else replayed.missed
    if ending:
        unplaced |= {player for player in totals if partie.never_came(player)}
    elif not partie.rules.table_scores:
        # The coming deal will be played without them.
        unplaced |= {player.id for player in partie.players if player.left}
    return Sheet(partie, lines, _standings(partie, totals, unplaced), ending, partie.player(dealer))


def ever_reached(partie: Partie, end: End) -> bool:
    """A total may have fallen back from the target since."""
    lines = _Replay(partie).lines()
    return any(_progress(partie, end, line.totals.values()) >= 1 for line in lines)


class _Replay:
    def __init__(self, partie: Partie) -> None:
        self.partie = partie
        self.totals = dict.fromkeys(partie.player_ids, 0)
        self.due = partie.first_dealer
        self.arrived: set[int] = set()
        #: Players who missed a deal without an agreed figure.
        self.missed: set[int] = set()

    def lines(self) -> Iterator[DealLine | ExtraLine]:
        partie, ids = self.partie, self.partie.player_ids
        adjustments = defaultdict(list)
        for adjustment in partie.adjustments:
            adjustments[max(0, min(adjustment.after_deal, len(partie.deals)))].append(adjustment)
        for done, deal in enumerate((*partie.deals, None)):
            yield from (self._extra(a.player, a.points, a) for a in adjustments[done])
            if len(self.arrived) < len(ids):
                yield from self._arrivals(deal)
            if deal:
                yield self._deal(done + 1, deal, ids)

    def _extra(self, player: int, points: int, adjustment: Adjustment | None) -> ExtraLine:
        self.totals = {**self.totals, player: self.totals[player] + points}
        return ExtraLine(player, points, adjustment, self.totals)

    def _arrivals(self, deal: Deal | None) -> Iterator[ExtraLine]:
        worst_of = max if self.partie.rules.lowest_wins else min
        worst = worst_of((self.totals[player] for player in self.arrived), default=0)
        for player in self.partie.players:
            if player.id not in self.arrived and not (deal and deal.entry(player.id).absent):
                self.arrived.add(player.id)
                if player.start is not None:
                    self.missed.discard(player.id)
                    yield self._extra(player.id, worst if player.start == "worst" else player.start, None)

    def _deal(self, number: int, deal: Deal, ids: tuple[int, ...]) -> DealLine:
        dealer = deal.dealer
        if dealer is None:
            dealer = _dealer_from(self.partie, self.due, lambda player: deal.entry(player).played)
        self.due = ids[(ids.index(dealer) + 1) % len(ids)]
        scores = score_deal(deal, ids, self.partie.rules)
        self.totals = {player: self.totals[player] + scores[player].points for player in ids}
        self.missed.update(p for p, e in deal.entries.items() if not e.played and e.agreed_figure is None)
        return DealLine(number, deal, dealer, scores, self.totals)


def _first_set(by_hand: int | None, due: int) -> int:
    return due if by_hand is None else by_hand


def _dealer_from(partie: Partie, due: int, plays: Callable[[int], bool]) -> int:
    """The deal passes clockwise over anyone who is not playing."""
    ids = partie.player_ids
    start = ids.index(due)
    return next(filter(plays, ids[start:] + ids[:start]), due)


def _progress(partie: Partie, end: End, totals: Iterable[int]) -> float:
    by_deals = len(partie.deals) / end.deals if end.deals else 0.0
    by_score = max(total / end.score for total in totals) if end.score else 0.0
    return min(1.0, max(by_deals, by_score))


def _standings(partie: Partie, totals: dict[int, int], unplaced: set[int]) -> tuple[Standing, ...]:
    ranked = sorted((t for p, t in totals.items() if p not in unplaced), reverse=not partie.rules.lowest_wins)
    return tuple(
        Standing(player, total, None, 0)
        if player.id in unplaced
        else Standing(player, total, ranked.index(total) + 1, total - ranked[0])
        for player in partie.players
        for total in [totals[player.id]]
    )
