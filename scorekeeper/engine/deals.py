"""What happened in one deal. Cards are kept in notation; scores are derived elsewhere."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from .cards import Cards, flatten, write_cards
from .notation import read_cards, read_melds
from .rules import Rules


@dataclass(frozen=True, slots=True)
class Entry:
    """One player's part of a deal. In `hand` and `table` a string is cards and a number a total."""

    hand: str | int | None = None
    table: str | int | None = None
    melds: tuple[str, ...] = ()
    layoffs: str = ""
    discard: str = ""
    unopened: bool = False
    #: True, or the figure that the table agreed on.
    sat_out: bool | int = False
    #: Had not arrived yet, or had left.
    absent: bool = False
    #: How many aces among the loose cards of `table` start a run.
    low_aces: int | None = None

    @property
    def played(self) -> bool:
        return self.sat_out is False and not self.absent

    @property
    def agreed_figure(self) -> int | None:
        return None if isinstance(self.sat_out, bool) else self.sat_out

    @property
    def was_away(self) -> bool:
        """Absent, and nothing was agreed in place of a score."""
        return self.absent and self.agreed_figure is None

    @property
    def meld_cards(self) -> tuple[Cards, ...]:
        return tuple(meld for text in self.melds for meld in read_melds(text).melds)

    @property
    def laid_cards(self) -> Cards:
        return flatten(self.meld_cards) + cards_of(self.layoffs) + cards_of(self.table)

    @property
    def all_cards(self) -> Cards:
        return self.laid_cards + cards_of(self.hand) + cards_of(self.discard)

    def same_as(self, other: Entry) -> bool:
        # To Python, an agreed figure of 0 equals False and 1 equals True.
        return self == other and self.agreed_figure == other.agreed_figure

    def is_unopened(self, rules: Rules) -> bool:
        """Whether the flat charge for laying nothing applies."""
        if not rules.unopened_penalty:
            return False
        return self.unopened or (rules.fixed_hand and len(cards_of(self.hand)) == rules.hand_size)

    def tidied(self) -> Entry:
        """The same entry in standard notation. What cannot be read stays as it was typed."""
        readable = not any(read_melds(text).problems for text in self.melds)
        return replace(
            self,
            hand=_tidied(self.hand) or None if isinstance(self.hand, str) else self.hand,
            table=_tidied(self.table) if isinstance(self.table, str) else self.table,
            melds=tuple(map(write_cards, self.meld_cards)) if readable else self.melds,
            layoffs=_tidied(self.layoffs),
            discard=_tidied(self.discard),
        )


NO_ENTRY = Entry()
ABSENT = Entry(absent=True)


@dataclass(frozen=True, slots=True)
class Deal:
    id: str = ""
    out: int | None = None
    romi: bool = False
    overruled: bool = False
    #: By player id.
    entries: dict[int, Entry] = field(default_factory=dict)
    #: Only where the dealer does not follow from the rotation.
    dealer: int | None = None
    at: datetime | None = None

    def entry(self, player: int) -> Entry:
        return self.entries.get(player, NO_ENTRY)


def cards_of(value: str | int | None) -> Cards:
    return read_cards(value).cards if value and isinstance(value, str) else ()


def _tidied(text: str) -> str:
    reading = read_cards(text)
    return text if reading.problems else write_cards(reading.cards)
