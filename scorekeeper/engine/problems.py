"""What a check reports."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from .cards import Cards
from .text import Text


class Code(StrEnum):
    # Cards
    UNKNOWN_CARD = auto()
    SUIT_NEEDED = auto()
    NOT_IN_PACK = auto()
    TOO_MANY_COPIES = auto()
    # A meld
    MELD_TOO_SHORT = auto()
    MELD_TOO_LONG = auto()
    REPEATED_SUIT = auto()
    REPEATED_RANK = auto()
    MIXED_SUITS = auto()
    GAP_IN_RUN = auto()
    ACE_POSITION = auto()
    ONLY_JOKERS = auto()
    TOO_MANY_JOKERS = auto()
    # A turn
    LAYOFF_FITS_NOTHING = auto()
    LAYOFF_BEFORE_MELD = auto()
    OPENING_TOO_LOW = auto()
    CARD_TAKEN_FROM_TABLE = auto()
    NOTHING_LAID = auto()
    NO_ROBBING = auto()
    TABLE_NOT_MELDABLE = auto()
    CLOSING_CARD_FITS = auto()
    WRONG_DISCARD = auto()
    JOKER_CARD_ON_TABLE = auto()
    NO_JOKER_TO_SWAP = auto()
    # A deal
    MISSING_HAND = auto()
    MISSING_TABLE = auto()
    WINNER_HOLDS_CARDS = auto()
    TOO_MANY_CARDS = auto()
    IMPOSSIBLE_TOTAL = auto()
    ROMI_INCOMPLETE = auto()
    TABLE_NOT_SCORED = auto()
    CONTRADICTION = auto()
    # A partie
    UNKNOWN_PLAYER = auto()
    DUPLICATE_PLAYER = auto()
    BAD_NAME = auto()
    PLAYER_COUNT = auto()
    PACK_TOO_SMALL = auto()
    BAD_RULE = auto()
    BAD_STAKES = auto()
    CHANGED_SINCE = auto()
    # Input
    BAD_FILE = auto()
    NEWER_FORMAT = auto()
    TOO_LARGE = auto()


# With one of these a deal cannot be added up, so the table cannot overrule it.
_UNSCORABLE = frozenset(
    {
        Code.UNKNOWN_CARD,
        Code.MISSING_HAND,
        Code.MISSING_TABLE,
        Code.CONTRADICTION,
        Code.UNKNOWN_PLAYER,
        Code.PLAYER_COUNT,
        Code.TOO_LARGE,
    }
)


@dataclass(frozen=True, slots=True)
class Problem:
    code: Code
    text: Text
    cards: Cards = ()
    players: tuple[int, ...] = ()
    #: The part of an entry (`hand`, `melds.0`) or the rule that is at fault.
    part: str = ""
    #: The number of the deal, where a whole partie was checked.
    deal: int | None = None

    @property
    def may_be_overruled(self) -> bool:
        return self.code not in _UNSCORABLE


def located(problems: Iterable[Problem], player: int, part: str) -> list[Problem]:
    return [replace(problem, players=(player,), part=part) for problem in problems]


class RefusedError(Exception):
    """Raised in place of a result that cannot be given."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def refusal(code: Code, text: Text) -> RefusedError:
    return RefusedError(Problem(code, text))


def refuse_if_any(problems: Iterable[Problem]) -> None:
    if found := tuple(problems):
        raise RefusedError(*found)
