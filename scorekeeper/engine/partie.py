"""The facts of a partie, and the check that they make sense together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from .cards import Card
from .deal_checks import standing_problems
from .deals import Deal
from .layoffs import shared_effort
from .limits import MAX_ADJUSTMENTS, MAX_DEALS, MAX_NAME, MAX_NOTE, MAX_PLAYERS, MAX_POINTS, MIN_PLAYERS
from .names import name_key, tidy
from .problems import Code, Problem, refusal
from .rules import Pips, Rules
from .stakes import Stakes
from .text import Text

type Start = int | Literal["worst"] | None


@dataclass(frozen=True, slots=True)
class Player:
    #: Stays the same through a new name or a new seat.
    id: int
    name: str
    #: What a late arrival starts from. None is 0 without an agreement.
    start: Start = None
    left: bool = False


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A penalty or bonus that the table agreed on."""

    player: int
    #: Signed as it is added to the total.
    points: int
    note: str
    after_deal: int


@dataclass(frozen=True, slots=True)
class Partie:
    id: str
    game: str
    rules: Rules
    #: Clockwise.
    players: tuple[Player, ...]
    first_dealer: int = 0
    deals: tuple[Deal, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    #: Set by hand for the coming deal.
    next_dealer: int | None = None
    ended_early: bool = False
    stakes: Stakes | None = None
    started: datetime | None = None

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players)

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.left)

    @property
    def names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.players}

    def player(self, player_id: int) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise refusal(Code.UNKNOWN_PLAYER, Text("That player is not in the partie."))

    def never_came(self, player_id: int) -> bool:
        """Deals were played, all before this player arrived or after they left."""
        return bool(self.deals) and all(deal.entry(player_id).was_away for deal in self.deals)

    def index_of(self, deal_id: str) -> int | None:
        return next((index for index, deal in enumerate(self.deals) if deal.id == deal_id), None)


def seat(names: Sequence[str]) -> tuple[Player, ...]:
    return tuple(Player(index, tidy(name)) for index, name in enumerate(names))


def lowest_draws(draws: Sequence[Card], rules: Rules) -> list[int]:
    """The seats that drew the lowest value. One deals first; several draw again."""
    # Where 2 to 9 all count five, most draws would tie.
    values = [*map(replace(rules, pips=Pips.FACE).value, draws)]
    return [index for index, value in enumerate(values) if value == min(values)]


def check_partie(partie: Partie) -> list[Problem]:
    """Every problem of the partie and its deals, but for breaches that the table has overruled."""
    with shared_effort():
        return check_setup(partie) + [
            replace(problem, deal=number)
            for number, deal in enumerate(partie.deals[:MAX_DEALS], 1)
            for problem in standing_problems(deal, partie.player_ids, partie.rules)
        ]


def check_setup(partie: Partie) -> list[Problem]:
    """The problems outside the deals."""
    return [
        *check_names([player.name for player in partie.players]),
        *_check_table(partie),
        *_check_sizes(partie),
    ]


def check_names(names: Sequence[str]) -> Iterator[Problem]:
    if not all(0 < len(name) <= MAX_NAME for name in names):
        yield Problem(Code.BAD_NAME, Text("A name takes 1 to %(limit)s letters.", limit=MAX_NAME))
    spelling = {name_key(name): name for name in reversed(names)}
    for key, count in Counter(map(name_key, names)).items():
        if count > 1:
            text = Text(
                "Two players are called %(name)s. Add a letter to tell them apart.", name=spelling[key]
            )
            yield Problem(Code.DUPLICATE_PLAYER, text)


def _check_table(partie: Partie) -> Iterator[Problem]:
    rules, present = partie.rules, len(partie.present)
    if present < MIN_PLAYERS or len(partie.players) > MAX_PLAYERS:
        text = Text("A partie takes %(low)s to %(high)s players.", low=MIN_PLAYERS, high=MAX_PLAYERS)
        yield Problem(Code.PLAYER_COUNT, text)
    # One card to draw, and one to start the discards.
    needed = present * rules.hand_size + 1 + rules.discards
    if needed > rules.card_count:
        text = Text(
            "%(players)s players need %(needed)s cards, but only %(count)s are in play. Add a pack.",
            players=present,
            needed=needed,
            count=rules.card_count,
        )
        yield Problem(Code.PACK_TOO_SMALL, text)
    named = {
        partie.first_dealer,
        partie.next_dealer,
        *(adjustment.player for adjustment in partie.adjustments),
    }
    if named - {*partie.player_ids, None}:
        yield Problem(Code.UNKNOWN_PLAYER, Text("That player is not in the partie."))


def _check_sizes(partie: Partie) -> Iterator[Problem]:
    if len(partie.deals) > MAX_DEALS or len(partie.adjustments) > MAX_ADJUSTMENTS:
        text = Text(
            "A partie holds %(deals)s deals and %(extras)s penalties or bonuses at most.",
            deals=MAX_DEALS,
            extras=MAX_ADJUSTMENTS,
        )
        yield Problem(Code.TOO_LARGE, text)
    figures = [*(a.points for a in partie.adjustments), *(player.start for player in partie.players)]
    if any(isinstance(figure, int) and abs(figure) > MAX_POINTS for figure in figures):
        yield Problem(Code.TOO_LARGE, Text("A figure may be %(limit)s at most.", limit=MAX_POINTS))
    if any(len(adjustment.note) > MAX_NOTE for adjustment in partie.adjustments):
        yield Problem(Code.TOO_LARGE, Text("A note takes %(limit)s letters at most.", limit=MAX_NOTE))
