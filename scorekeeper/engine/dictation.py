"""Fills in what people leave unsaid when they read out a run."""

import re

from . import words
from .cards import Card, Cards, Suit
from .names import unaccented

_SUIT_WORDS = {*words.HUNGARIAN_SUITS, *words.DANISH_SUITS, *words.ENGLISH_SUITS}
_RANK_WORDS = {*words.RANK_LETTERS, *words.RANK_WORDS}


def with_suits_carried(cards: Cards, said: str) -> Cards:
    """A suit holds up to the next one: onwards in "hjerter 5 6 7", and backwards in "5 6 7 of hearts"."""
    way = 1 if _suit_comes_first(said) else -1
    carried: list[Card] = []
    suit: Suit | None = None
    for card in cards[::way]:
        suit = card.suit or suit
        # In "king king king of hearts" the suit is not that of all three.
        is_unsaid = not card.is_joker and Card(card.rank, suit) not in cards
        carried.append(Card(card.rank, suit) if is_unsaid else card)
    return tuple(carried[::way])


def _suit_comes_first(said: str) -> bool:
    named = (
        word
        for word in re.findall(r"\w+", unaccented(said))
        if word in _SUIT_WORDS | _RANK_WORDS or word[0].isdigit()
    )
    return next(named, "") in _SUIT_WORDS
