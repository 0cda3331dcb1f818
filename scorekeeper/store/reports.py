"""Lists and standings across a club's parties, each in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, select

from ..engine.names import name_key
from ..engine.rules import Scoring
from ..engine.sheet import Ending
from .database import Database
from .records import Club
from .tables import METADATA

_PARTIES = METADATA.tables["partie"].c
_RESULTS = METADATA.tables["result"]
#: Divisible by every number of shared winners, so that shares add up exactly.
_WHOLE_WIN = 840


@dataclass(frozen=True, slots=True)
class Listed:
    token: str
    club_id: str
    game: str
    started: datetime
    deal_count: int
    finished: bool
    #: Rows with `name`, `total` and `winners`, in seat order.
    players: list[Row[Any]]

    @property
    def day(self) -> date:
        return self.started.date()


@dataclass(frozen=True, slots=True)
class Figures:
    """One player's figures over the parties of one game."""

    key: str
    name: str
    parties: int
    wins: float
    deals: int
    outs: int
    romis: int
    penalty: int
    worst_penalty: int
    best_total: int | None
    most_outs: int

    @property
    def average_penalty(self) -> float | None:
        return self.penalty / self.deals if self.deals else None


@dataclass(frozen=True, slots=True)
class Standings:
    game: str
    scoring: Scoring
    players: list[Figures]
    #: How often the first player finished ahead of the second, by name key.
    ahead: dict[tuple[str, str], int]

    def ranked(self, alphabet: Callable[[str], Any]) -> list[Figures]:
        """By wins, the share of opponents left behind, deals gone out, and the penalty per deal."""
        beat, met = Counter[str](), Counter[str]()
        for (winner, loser), count in self.ahead.items():
            beat[winner] += count
            met.update({winner: count, loser: count})

        def order(player: Figures) -> tuple[Any, ...]:
            share = beat[player.key] / (met[player.key] or 1)
            penalty = (not player.deals, player.average_penalty or 0)
            return (
                -player.wins,
                not player.parties,
                -share,
                not met[player.key],
                -player.outs,
                penalty,
                alphabet(player.name),
            )

        return sorted(self.players, key=order)


class Reports:
    def __init__(self, database: Database) -> None:
        self.database = database

    def roster(self, club: Club) -> list[str]:
        """Everyone who has played in the club, the most recent first."""
        result = _RESULTS.c
        latest = (
            select(result.name_key, func.max(result.started).label("started"))
            .where(result.club_id == club.id)
            .group_by(result.name_key)
            .subquery()
        )
        query = (
            select(result.name_key, result.name)
            .join(latest, (latest.c.name_key == result.name_key) & (latest.c.started == result.started))
            .where(result.club_id == club.id)
            .order_by(result.started.desc(), result.seat)
        )
        with self.database.reading() as connection:
            return list(dict(connection.execute(query).all()).values())

    def known(self, tokens: Sequence[str], clubs: Sequence[Club], limit: int) -> list[Listed]:
        """Running parties first, each under the widest link that its visitor has had."""
        scoring = _PARTIES.score_token.in_(tokens) | _PARTIES.club_id.in_([club.id for club in clubs])
        link = case((scoring, _PARTIES.score_token), else_=_PARTIES.watch_token)
        visible = (scoring | _PARTIES.watch_token.in_(tokens)) & ~_PARTIES.deleted
        return self._listed(
            link, visible, (_PARTIES.finished, _PARTIES.started.desc(), _PARTIES.id), limit, 0
        )

    def history(
        self,
        club: Club,
        *,
        player: str = "",
        game: str = "",
        deleted: bool = False,
        limit: int,
        offset: int = 0,
    ) -> list[Listed]:
        wanted = (_PARTIES.club_id == club.id) & (_PARTIES.deleted == deleted)
        if game:
            wanted &= _PARTIES.game == game
        if player:
            theirs = (_RESULTS.c.partie_id == _PARTIES.id) & (_RESULTS.c.name_key == name_key(player))
            wanted &= select(_RESULTS.c.seat).where(theirs).exists()
        return self._listed(
            _PARTIES.score_token, wanted, (_PARTIES.started.desc(), _PARTIES.id), limit, offset
        )

    def _listed(
        self,
        link: ColumnElement[str],
        wanted: ColumnElement[bool],
        order: tuple[Any, ...],
        limit: int,
        offset: int,
    ) -> list[Listed]:
        columns = (_PARTIES.id, link.label("token"), _PARTIES.game, _PARTIES.started, _PARTIES.deal_count)
        query = (
            select(*columns, _PARTIES.finished, _PARTIES.club_id)
            .where(wanted)
            .order_by(*order)
            .limit(limit)
            .offset(offset)
        )
        players = defaultdict(list)
        with self.database.reading() as connection:
            parties = connection.execute(query).all()
            results = select(_RESULTS).where(_RESULTS.c.partie_id.in_([partie.id for partie in parties]))
            for result in connection.execute(results.order_by(_RESULTS.c.seat)):
                players[result.partie_id].append(result)
        return [
            Listed(
                p.token,
                p.club_id,
                p.game,
                datetime.fromisoformat(p.started),
                p.deal_count,
                p.finished,
                players[p.id],
            )
            for p in parties
        ]

    def standings(
        self, club: Club, *, game: str = "", first: date = date.min, last: date = date.max
    ) -> list[Standings]:
        """One table for each game and way of scoring. A partie ended early counts for its deals alone."""
        result = _RESULTS.c
        wanted = (result.club_id == club.id) & result.ending.is_not(None)
        wanted &= result.started.between(first.isoformat(), f"{last.isoformat()}T99")
        if game:
            wanted &= result.game == game
        with self.database.snapshot() as connection:
            players, ahead = _figures(connection, wanted), _head_to_head(connection, wanted)
        tables = [Standings(key[0], Scoring(key[1]), figures, ahead[key]) for key, figures in players.items()]
        return sorted(tables, key=lambda t: (-sum(player.deals for player in t.players), t.game, t.scoring))


def _figures(connection: Connection, wanted: ColumnElement[bool]) -> dict[tuple[str, str], list[Figures]]:
    result = _RESULTS.c
    counted = (result.ending != str(Ending.EARLY)) & ((result.deals > 0) | result.place.is_not(None))
    placed_total = case((counted & result.place.is_not(None), result.total))
    lowest_wins = result.scoring == str(Scoring.PENALTY)
    table = (result.game, result.scoring)
    # In the order of the fields of `Figures`.
    query = select(
        *table,
        result.name_key,
        func.max(result.name),
        func.count(case((counted, 1))),
        func.sum(case((counted & (result.winners > 0), _WHOLE_WIN // result.winners), else_=0)),
        *(func.sum(column) for column in (result.deals, result.outs, result.romis, result.penalty)),
        func.max(result.worst_penalty),
        case((lowest_wins, func.min(placed_total)), else_=func.max(placed_total)),
        func.max(result.outs),
    )
    players = defaultdict(list)
    rows = connection.execute(query.where(wanted).group_by(*table, result.name_key))
    for game, scoring, key, name, parties, wins, *rest in rows:
        players[game, scoring].append(Figures(key, name, parties, wins / _WHOLE_WIN, *rest))
    return players


def _head_to_head(
    connection: Connection, wanted: ColumnElement[bool]
) -> dict[tuple[str, str], dict[tuple[str, str], int]]:
    result, other = _RESULTS.c, _RESULTS.alias("other")
    pair = (result.game, result.scoring, result.name_key, other.c.name_key)
    query = (
        select(*pair, func.count())
        .join(other, (other.c.partie_id == result.partie_id) & (other.c.place > result.place))
        .where(wanted, result.ending != str(Ending.EARLY))
        .group_by(*pair)
    )
    ahead: dict[tuple[str, str], dict[tuple[str, str], int]] = defaultdict(dict)
    for game, scoring, winner, loser, count in connection.execute(query):
        ahead[game, scoring][winner, loser] = count
    return ahead
