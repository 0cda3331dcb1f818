"""Scores one deal, item by item."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from .cards import Card, Cards, Rank, flatten
from .deals import Deal, Entry, cards_of
from .layoffs import place
from .melds import readings
from .problems import RefusedError
from .rules import Rules


class Reason(StrEnum):
    TABLE = auto()
    HAND = auto()
    UNOPENED = auto()
    DOUBLED = auto()
    ROMI = auto()
    OUT = auto()
    AGREED = auto()


class Item(NamedTuple):
    reason: Reason
    #: Signed as it is added to the total.
    points: int


class Score(NamedTuple):
    points: int
    items: tuple[Item, ...]

    def of(self, *reasons: Reason) -> int:
        return sum(item.points for item in self.items if item.reason in reasons)


def score_deal(deal: Deal, players: Sequence[int], rules: Rules) -> dict[int, Score]:
    """Scores the deal as it was entered, breaches and all."""
    try:
        low_aces = low_aces_laid_off(deal, rules)
    except RefusedError:
        # `check_deal` refuses such a deal, but one stored under other rules must still replay.
        low_aces = {}
    scores = {}
    for player in players:
        items = tuple(_items(deal, player, low_aces.get(player, 0), rules))
        scores[player] = Score(sum([item.points for item in items]), items)
    return scores


def _items(deal: Deal, player: int, low_aces: int, rules: Rules) -> Iterator[Item]:
    entry = deal.entry(player)
    if not entry.played:
        if entry.agreed_figure is not None:
            yield Item(Reason.AGREED, entry.agreed_figure)
        return
    against = 1 if rules.lowest_wins else -1
    went_out = player == deal.out
    if rules.table_scores:
        low_aces += entry.low_aces or 0
        yield Item(Reason.TABLE, _table_points(entry, rules) + low_aces * rules.low_ace_difference)
    if entry.is_unopened(rules):
        charge = Item(Reason.UNOPENED, against * rules.unopened_penalty)
    else:
        charge = Item(Reason.HAND, against * _points(entry.hand, rules))
    if charge.points or not went_out:
        yield charge
    if went_out:
        if rules.out_bonus:
            yield Item(Reason.OUT, -against * rules.out_bonus)
    elif deal.romi:
        if rules.romi_doubles:
            yield Item(Reason.DOUBLED, charge.points)
        if rules.romi_bonus:
            yield Item(Reason.ROMI, against * rules.romi_bonus)


def _points(value: str | int | None, rules: Rules) -> int:
    return value if isinstance(value, int) else rules.points(cards_of(value))


def _table_points(entry: Entry, rules: Rules) -> int:
    melded = sum(
        max((way.table_points(rules) for way in readings(meld, rules)), default=rules.points(meld))
        for meld in entry.meld_cards
    )
    return melded + _points(entry.layoffs, rules) + _points(entry.table, rules)


def low_aces_laid_off(deal: Deal, rules: Rules) -> dict[int, int]:
    """For each player, the aces that they laid off at the foot of a run."""
    if not rules.low_ace_difference:
        return {}
    layoffs = {player: cards_of(entry.layoffs) for player, entry in sorted(deal.entries.items())}
    cards = flatten(layoffs.values())
    if not any(card.rank is Rank.ACE for card in cards):
        return {}
    table = tuple(meld for entry in deal.entries.values() for meld in entry.meld_cards)
    low: Counter[Card] = Counter(_low_aces(cards, table, rules))
    counts = {}
    for player, own in layoffs.items():
        mine = low & Counter(own)
        counts[player] = mine.total()
        low -= mine
    return counts


# Every replay asks again, and a search may take a quarter of a second.
@lru_cache(maxsize=2048)
def _low_aces(layoffs: Cards, table: tuple[Cards, ...], rules: Rules) -> Cards:
    return place(layoffs, table, rules).low_aces
