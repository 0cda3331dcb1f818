"""Fills in what people leave unsaid when they read out melds."""

from collections.abc import Iterator

from .cards import Card, Cards, Suit, flatten, naturals
from .melds import MIN_MELD, is_meld
from .rules import Rules

_RANKS_IN_A_SUIT = 13


def as_meant(cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Several melds, if the cards make them in the order in which they were said. Else one."""
    cards = with_suits_carried(cards)
    # The melds that the cards make from each position on.
    rest: dict[int, tuple[Cards, ...]] = {len(cards): ()}
    for start in reversed(range(len(cards))):
        ends = (end for end in rest if MIN_MELD <= end - start <= _RANKS_IN_A_SUIT)
        if end := next((end for end in ends if is_meld(cards[start:end], rules)), None):
            rest[start] = (cards[start:end], *rest[end])
    return (cards,) if is_meld(cards, rules) else rest.get(0, (cards,))


def with_suits_carried(cards: Cards) -> Cards:
    """A suit holds along neighbouring ranks, as in "hjerter 5 6 7" and "5 6 7 of hearts"."""
    # Runs with a gap come second: they are what a table asks the referee about.
    for widest_step in (1, 2):
        cards = flatten(map(_carried, _stretches(cards, widest_step)))
    return cards


def _stretches(cards: Cards, widest_step: int) -> Iterator[Cards]:
    start, last = 0, None
    for index, card in enumerate(cards):
        if card.is_joker:
            continue
        if last is not None:
            step, jokers = (card.rank - cards[last].rank) % _RANKS_IN_A_SUIT, index - last - 1
            if not 0 < min(step, _RANKS_IN_A_SUIT - step) <= widest_step + jokers:
                yield cards[start:index]
                start = index
        last = index
    yield cards[start:]


def _carried(stretch: Cards) -> Cards:
    """From the end that has a suit. Where both or neither have one, the way is unclear."""
    plain = naturals(stretch)
    if not plain or bool(plain[0].suit) == bool(plain[-1].suit):
        return stretch
    way = 1 if plain[0].suit else -1
    carried: list[Card] = []
    suit: Suit | None = None
    for card in stretch[::way]:
        suit = card.suit or suit
        carried.append(card if card.is_joker else Card(card.rank, suit))
    return tuple(carried[::way])
