"""Reads and changes one partie, through one of its links."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, bindparam
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, or_, select

from ..engine import edits, history, merge
from ..engine.deals import Deal
from ..engine.partie import Partie
from ..engine.problems import Code, refusal
from ..engine.rules import End
from ..engine.text import Text
from . import rows
from .database import Database
from .records import Change, Edit, Kind, LiveState, NoSuchLinkError, Opened, Write, new_token, to_json
from .tables import ChangeRow, PartieRow

MAX_PHONES = 32

_BY_TOKEN = or_(
    col(PartieRow.score_token) == bindparam("token"), col(PartieRow.watch_token) == bindparam("token")
)
_VERSION = select_columns(col(PartieRow.version)).where(_BY_TOKEN)
_PARTIE = select_columns(PartieRow).where(_BY_TOKEN)
_CHANGES = (
    select_columns(ChangeRow)
    .where(col(ChangeRow.partie_id) == bindparam("id"))
    .order_by(col(ChangeRow.number).desc())
)
_IN_FORCE = _CHANGES.where(
    col(ChangeRow.difference).is_not(None), ~col(ChangeRow.undone), col(ChangeRow.kind) != str(Kind.UNDONE)
)
_LAST_CHANGE = _IN_FORCE.limit(1)
#: How far to look for a change that is in the way of an undo.
_LATEST_CHANGES = _IN_FORCE.limit(40)


class Parties:
    def __init__(self, database: Database) -> None:
        self.database = database

    def version(self, token: str) -> int:
        with self.database.reading() as connection:
            version = connection.scalar(_VERSION, {"token": token})
        if version is None:
            raise NoSuchLinkError
        return version

    def open(self, token: str) -> Opened:
        with self.database.snapshot() as connection:
            if (row := connection.execute(_PARTIE, {"token": token}).first()) is None:
                raise NoSuchLinkError
            may_score = row.score_token == token
            last_change = connection.execute(_LAST_CHANGE, {"id": row.id}).first()
            same_kind = PartieRow.score_token if may_score else PartieRow.watch_token
            successor = select(same_kind).where(PartieRow.id == row.successor_id, ~col(PartieRow.deleted))
            next_token = connection.scalar(successor) if row.successor_id else None
        return Opened(
            row.id,
            token,
            may_score,
            row.watch_token,
            row.version,
            row.deleted,
            rows.decode_partie(row.facts),
            rows.decode_live(row.live),
            next_token,
            rows.read_change(last_change) if last_change else None,
        )

    def changes(self, token: str, *, before: int, limit: int) -> list[Change]:
        """The newest changes whose number is below `before`."""
        with self.database.reading() as connection:
            partie_id = connection.scalar(select(PartieRow.id).where(_BY_TOKEN), {"token": token})
            query = _CHANGES.where(col(ChangeRow.number) < before).limit(limit)
            return [rows.read_change(row) for row in connection.execute(query, {"id": partie_id})]

    def end_first_agreed(self, token: str) -> End | None:
        """None unless the table has played on."""
        with self.database.reading() as connection:
            partie_id = connection.scalar(select(PartieRow.id).where(_BY_TOKEN), {"token": token})
            return _end_first_agreed(connection, partie_id)

    @contextmanager
    def _locked(self, token: str) -> Iterator[tuple[Session, PartieRow, Partie]]:
        with self.database.writing() as session:
            row = rows.lock_partie(session, token)
            was_over = row.finished
            yield session, row, rows.decode_partie(row.facts)
            if was_over and not row.finished and row.successor_id:
                _call_off(session, row.successor_id)

    def edit(self, token: str, write: Write, change: Callable[[Partie], Edit]) -> int | None:
        """Returns the number of the change, or None where nothing changed."""
        with self._locked(token) as (session, row, partie):
            if written := rows.already_written(session, row, write):
                return written.number
            _refuse_if_deleted(row)
            edit = change(partie)
            return None if to_json(edit.partie) == row.facts else rows.save(session, row, partie, edit, write)

    def submit(self, token: str, write: Write, submission: merge.Submission) -> merge.Receipt:
        """Takes a whole deal, some hands of one, or a correction."""
        with self._locked(token) as (session, row, partie):
            live = rows.decode_live(row.live)
            if written := rows.already_written(session, row, write):
                deal_id = str(rows.read_change(written).subject.get("id", ""))
                return merge.Receipt(merge.Status.RECORDED, partie, live.open_deal, Deal(deal_id))
            _refuse_if_deleted(row)
            receipt = merge.submit(
                partie, live.open_deal, submission, over=row.finished, overruling=live.overruling
            )
            rows.save_live(row, open_deal=receipt.open_deal, overruling=receipt.overruling or live.overruling)
            if receipt.status is merge.Status.RECORDED and not history.same_deal(
                receipt.deal, receipt.theirs
            ):
                number = (receipt.partie.index_of(receipt.deal.id) or 0) + 1
                new = Kind.DEAL_RECORDED if number > len(partie.deals) else Kind.DEAL_INSERTED
                kind = Kind.DEAL_CORRECTED if receipt.theirs else new
                edit = Edit(receipt.partie, kind, {"number": number, "id": receipt.deal.id})
                rows.save(session, row, partie, edit, write)
            return receipt

    def close_open_deal(self, token: str, deal_id: str, seen: Collection[int] = ()) -> None:
        """Not if it holds the hand of a player other than those `seen`."""
        with self._locked(token) as (_, row, _partie):
            open_deal = rows.decode_live(row.live).open_deal
            if open_deal and open_deal.id == deal_id and open_deal.entries.keys() <= set(seen):
                rows.save_live(row, open_deal=None)

    def take_seat(self, token: str, phone: str, player: int | None) -> None:
        with self._locked(token) as (_, row, partie):
            seats = {
                other: seat for other, seat in rows.decode_live(row.live).seats.items() if other != phone
            }
            if player is not None:
                seats[phone] = partie.player(player).id
            rows.save_live(row, seats=dict(list(seats.items())[-MAX_PHONES:]))

    def undo(self, token: str, write: Write, number: int) -> None:
        """An undo can be undone in turn, which puts the first change back in force."""
        with self._locked(token) as (session, row, partie):
            target = session.get(ChangeRow, (row.id, number))
            if target is None or target.undone or rows.already_written(session, row, write):
                return
            if not (change := rows.read_change(target)).difference:
                return
            _refuse_if_deleted(row)
            latest = map(
                rows.read_change, session.connection().execute(_LATEST_CHANGES, {"id": row.id}).all()
            )
            later = ((c.number, c.difference) for c in latest if c.difference and c.number > number)
            undone = history.undo(partie, change.difference, later)
            first = session.get_one(ChangeRow, (row.id, change.subject.get("first", number)))
            first.undone = not first.undone
            target.undone = True
            subject = rows.read_change(first).subject | {"change": number, "first": first.number}
            subject["undoes" if first.undone else "redoes"] = first.kind
            rows.save(session, row, partie, Edit(undone, Kind.UNDONE, subject), write)

    def set_deleted(self, token: str, write: Write, deleted: bool) -> None:
        with self._locked(token) as (session, row, partie):
            if row.deleted != deleted and not rows.already_written(session, row, write):
                _save_deleted(session, row, partie, write, deleted)

    def replace_link(self, token: str, write: Write, *, scoring: str | None = None) -> None:
        """Renews the watching link, and with `scoring` also the link that showed it."""
        with self._locked(token) as (session, row, partie):
            if not rows.already_written(session, row, write):
                row.watch_token, row.score_token = new_token(), scoring or token
                # An earlier partie's link must not lead to the new one.
                for predecessor in _touch_predecessors(session, row):
                    predecessor.successor_id = None
                rows.save(session, row, partie, Edit(partie, Kind.LINK_REPLACED), write)

    def play_again(self, token: str, write: Write, now: datetime) -> str:
        """The scoring link of the next partie. Everyone who taps "Play again" gets the same one."""
        with self._locked(token) as (session, row, partie):
            successor = session.get(PartieRow, row.successor_id) if row.successor_id else None
            running = successor and not successor.deleted and not successor.finished
            if successor and (running or rows.already_written(session, successor, write)):
                return successor.score_token
            # Playing on lengthens one partie, not the next.
            end = _end_first_agreed(session.connection(), row.id) or partie.rules.end
            rules = replace(partie.rules, end=end)
            following = replace(edits.rematch(partie, new_token()), started=now, rules=rules)
            new, results, change = rows.new_rows(row.club_id, following, Kind.STARTED, write)
            seats = rows.decode_live(row.live).seats
            stayed = {phone: seat for phone, seat in seats.items() if seat in following.player_ids}
            new["live"] = to_json(LiveState(seats=stayed))
            rows.insert_parties(session, [(new, results, change)])
            row.successor_id = new["id"]
            rows.touch(row)
            return str(new["score_token"])


def _refuse_if_deleted(row: PartieRow) -> None:
    if row.deleted:
        raise refusal(Code.CHANGED_SINCE, Text("This partie has been deleted. Bring it back to go on."))


def _save_deleted(session: Session, row: PartieRow, partie: Partie, write: Write, deleted: bool) -> None:
    row.deleted = deleted
    _touch_predecessors(session, row)
    rows.save(session, row, partie, Edit(partie, Kind.DELETED if deleted else Kind.RESTORED), write)


def _call_off(session: Session, partie_id: str) -> None:
    """Deletes a partie that "Play again" started too soon, unless anything has been entered in it."""
    # One that is locked is in use, and its writer may be waiting for the predecessor.
    row = session.get(PartieRow, partie_id, with_for_update={"skip_locked": True})
    is_changed = session.get(ChangeRow, (partie_id, 2))
    open_deal = rows.decode_live(row.live).open_deal if row else None
    if row and not is_changed and not (open_deal and open_deal.entries):
        _save_deleted(session, row, rows.decode_partie(row.facts), Write(), True)


def _end_first_agreed(connection: Connection, partie_id: str | None) -> End | None:
    extensions = _IN_FORCE.where(col(ChangeRow.kind) == str(Kind.PLAYED_ON))
    oldest_first = extensions.order_by(None).order_by(col(ChangeRow.number))
    first = connection.execute(oldest_first.limit(1), {"id": partie_id}).first()
    changed = rows.read_change(first).difference if first else None
    return changed.before.rules.end if changed else None


def _touch_predecessors(session: Session, row: PartieRow) -> Sequence[PartieRow]:
    """Their sheets link to this partie."""
    earlier = select(PartieRow).where(PartieRow.club_id == row.club_id, PartieRow.successor_id == row.id)
    predecessors = session.exec(earlier.with_for_update()).all()
    for predecessor in predecessors:
        rows.touch(predecessor)
    return predecessors
