"""A game as one frozen value. The defaults are those of classic römi."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .cards import Card, Cards, Pack, Rank


class Ace(StrEnum):
    LOW = auto()
    HIGH = auto()
    EITHER = auto()
    WRAP = auto()


class JokerLimit(StrEnum):
    NONE = auto()
    THIRD = auto()
    THIRD_OF_TURN = auto()
    HALF = auto()


class Pips(StrEnum):
    FACE = auto()
    FIVE = auto()


class Scoring(StrEnum):
    PENALTY = auto()
    MINUS_HAND = auto()
    TABLE_MINUS_HAND = auto()


@dataclass(frozen=True, slots=True)
class End:
    """A partie ends at a number of deals, at a score, or at whichever comes first."""

    deals: int | None = None
    score: int | None = None


@dataclass(frozen=True, slots=True)
class Rules:
    pack: Pack = Pack.FRENCH
    packs: int = 2
    jokers: int = 0
    hand_size: int = 10
    end: End = End(deals=7)
    discards: bool = True
    fixed_hand: bool = True
    robbing: bool = False
    meld_before_layoff: bool = True
    strict_closing: bool = False
    unique_jokers: bool = False
    ace: Ace = Ace.EITHER
    repeat_suits: bool = False
    joker_limit: JokerLimit = JokerLimit.NONE
    opening: int = 0
    pips: Pips = Pips.FACE
    ace_value: int = 11
    low_ace_value: int = 11
    joker_value: int = 20
    scoring: Scoring = Scoring.PENALTY
    romi_bonus: int = 25
    romi_doubles: bool = False
    unopened_penalty: int = 0
    out_bonus: int = 0

    def value(self, card: Card) -> int:
        """What a card counts in a hand."""
        if card.rank is Rank.JOKER:
            return self.joker_value
        if card.rank is Rank.ACE:
            return self.ace_value
        if card.rank >= Rank.TEN:
            return 10
        return 5 if self.pips is Pips.FIVE else int(card.rank)

    def points(self, cards: Cards) -> int:
        return sum(map(self.value, cards))

    def jokers_allowed(self, meld_size: int) -> int:
        """The most jokers that one meld of this size may hold."""
        if self.joker_limit is JokerLimit.THIRD:
            return meld_size // 3
        if self.joker_limit is JokerLimit.HALF:
            return meld_size // 2
        return meld_size - 1

    @property
    def ace_in_runs(self) -> Ace:
        return Ace.HIGH if self.pack is Pack.HUNGARIAN else self.ace

    @property
    def low_ace_difference(self) -> int:
        """What it adds to a table's score that an ace starts a run."""
        matters = self.table_scores and self.ace_in_runs is not Ace.HIGH
        return self.low_ace_value - self.ace_value if matters else 0

    @property
    def card_count(self) -> int:
        return self.packs * 4 * len(self.pack.ranks) + self.jokers

    @property
    def lowest_wins(self) -> bool:
        return self.scoring is Scoring.PENALTY

    @property
    def table_scores(self) -> bool:
        return self.scoring is Scoring.TABLE_MINUS_HAND

    @property
    def romi_counts(self) -> bool:
        return self.romi_bonus > 0 or self.romi_doubles

    @property
    def starter_gets_extra_card(self) -> bool:
        return self.discards and self.fixed_hand
