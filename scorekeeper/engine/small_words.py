"""Tells a card from a small word that sounds like one: "a king", "5 to 7", "három király"."""

import re
from typing import NamedTuple

from . import words
from .text import Text

_SUIT_WORDS = {*words.LEADING_SUITS, *words.ENGLISH_SUITS}
_CARD_WORDS = {*words.RANK_WORDS, *words.JOKER_WORDS}
_ONLY_DANISH = {*words.DANISH_RANKS, *words.DANISH_SUITS, "og"} - {"to"}
_COUNTABLE = {*words.HUNGARIAN_RANKS, *words.JOKER_WORDS} - words.HUNGARIAN_NUMERALS
_JOKER_COUNTS = {"one": 1, "two": 2, "2": 2, "to": 2, "két": 2, "ket": 2, "three": 3, "3": 3, "tre": 3}
# Only where the count cannot be a card itself.
_COUNTED_JOKERS = re.compile(
    r"\b(?:(two|2|to|three|3|tre) +joker[se]|(one|k[eé]t) +(?:joker|dzs[oó]ker))\b", re.IGNORECASE
)


def with_jokers_counted_out(text: str) -> str:
    return _COUNTED_JOKERS.sub(
        lambda said: " ".join(["joker"] * _JOKER_COUNTS[(said[1] or said[2]).casefold()]), text
    )


class Heard(NamedTuple):
    """A word as it was typed, and in plain letters with its neighbours. A clause's ends are empty words."""

    typed: str
    before: str
    word: str
    after: str
    after_that: str
    #: Every word of the text.
    spoken: set[str]
    #: Of the whole text, so a capital letter says nothing.
    is_first: bool

    @property
    def says_nothing(self) -> bool:
        return (
            self.word in {"", "of"}
            or (self.word == "i" and self.after in words.DANISH_SUITS)
            or self._is_article
        )

    @property
    def _is_article(self) -> bool:
        if self.before in words.LEADING_SUITS or self.word not in words.ARTICLES:
            return False
        # As in "a 2 3" and "en to tre", where it is the ace.
        if self.after in {"2", "two", "to", "ketto"}:
            return False
        if self.word != "a":
            return self.after in _CARD_WORDS or self.after in words.LEADING_SUITS or self.after.isdigit()
        if self.typed == "A" and (not self.is_first or self.after.isdigit()):
            return False
        if self.after in words.HUNGARIAN_SUITS:
            return bool(self.after_that) and (self.before.isdigit() or self.before not in words.RANK_LETTERS)
        is_named = self.after in _CARD_WORDS or (self.after.isdigit() and self.after_that == "of")
        return is_named and self._leads_one_card

    @property
    def _leads_one_card(self) -> bool:
        """In a text that is spoken, rather than typed in short."""
        is_spoken = self.before in words.FILLERS or not self.spoken.isdisjoint(_SUIT_WORDS)
        starts = self.before in {"", *words.FILLERS, *words.ENGLISH_SUITS}
        return is_spoken and starts and self.after_that in {"", "of", *words.FILLERS}

    @property
    def doubt(self) -> Text | None:
        """Why a word that is no article cannot be taken for a card either."""
        if self.word in words.PLURAL_RANKS or self.word in words.PLURAL_JOKERS:
            return Text("“%(word)s” stands for several cards. Name each card.", word=self.typed)
        if self.before in words.LEADING_SUITS:
            return None
        if self.word == "a" and self._may_be_article():
            return Text("“%(word)s” could be an ace or not. Write “ace”, or leave it out.", word=self.typed)
        if self.word == "to" and self._may_be_span():
            return Text("“%(word)s” could be a two or a span of cards. Name each card.", word=self.typed)
        if self.word in words.HUNGARIAN_NUMERALS and self.after in _COUNTABLE:
            return Text(
                "“%(word)s” could be a card or a number of cards. Name each card, with commas between them.",
                word=self.typed,
            )
        return None

    def _may_be_article(self) -> bool:
        if self.after.isdigit():
            return self._leads_one_card and (self.typed != "A" or self.is_first)
        return self.after in _CARD_WORDS or self.after in words.HUNGARIAN_SUITS

    def _may_be_span(self) -> bool:
        is_danish = not self.spoken.isdisjoint(_ONLY_DANISH) and self.spoken.isdisjoint(words.ENGLISH_SUITS)
        return not is_danish and bool(self.before) and self.after not in {"", "of"}
