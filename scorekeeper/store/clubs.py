"""Clubs, and the parties that enter them: started, imported or restored."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import batched
from typing import Any

from sqlalchemy import Row, delete
from sqlalchemy import select as select_columns
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, select

from ..engine import edits
from ..engine.club import ClubSettings, check_settings
from ..engine.names import tidy
from ..engine.partie import Partie, check_names
from ..engine.problems import refuse_if_any
from . import rows
from .database import Database
from .records import Club, Edit, Kind, NoSuchLinkError, Write, decoder, new_token, to_json
from .renaming import rename_everywhere
from .tables import ChangeRow, ClubRow, PartieRow

#: The club that holds what is imported from the command line.
TERMINAL_CLUB = "terminal"
_BATCH = 200
_decode_settings = decoder(ClubSettings)


class Imported(Enum):
    NEW = auto()
    #: Already there, as in the file or played on since.
    KNOWN = auto()
    #: Already there, and the file had further deals.
    EXTENDED = auto()
    #: Already there with other facts, which were kept.
    DIFFERENT = auto()


class Clubs:
    def __init__(self, database: Database) -> None:
        self.database = database

    def find(self, tokens: Sequence[str] | None = None) -> list[Club]:
        """The clubs that the tokens open, in their order; with None, every club."""
        query = select_columns(ClubRow)
        with self.database.reading() as connection:
            found = connection.execute(
                query if tokens is None else query.where(col(ClubRow.token).in_(tokens))
            )
            clubs = {row.token: _club(row) for row in found}
        return [clubs[token] for token in (clubs if tokens is None else tokens) if token in clubs]

    def open(self, token: str) -> Club:
        if clubs := self.find([token]):
            return clubs[0]
        raise NoSuchLinkError

    def holding(self, file_id: str) -> Club | None:
        """A club that has this partie already. Only for whoever runs the server."""
        with self.database.reading() as connection:
            token = connection.scalar(
                select(ClubRow.token).join(PartieRow).where(PartieRow.file_id == file_id)
            )
        return self.open(token) if token else None

    def ensure(self, club_id: str) -> Club:
        """Makes the club unless it is there, so that a form sent twice makes one."""
        with self.database.writing() as session:
            values = {"id": club_id, "token": new_token(), "settings": to_json(ClubSettings())}
            session.connection().execute(self.database.insert(ClubRow).on_conflict_do_nothing(), values)
            return _club(session.get_one(ClubRow, club_id))

    def start(self, club: Club, partie: Partie, write: Write) -> str:
        """Returns the new partie's scoring link."""
        new = rows.new_rows(club.id, partie, Kind.STARTED, write)
        with self.database.writing() as session:
            _lock(session, club)
            earlier = select(PartieRow.score_token).join(ChangeRow)
            if token := session.exec(
                earlier.where(ChangeRow.write_id == write.id, PartieRow.club_id == club.id)
            ).first():
                return token
            rows.insert_parties(session, [new])
        return str(new[0]["score_token"])

    def import_partie(
        self, club: Club, partie: Partie, same: Callable[[Partie, Partie], bool]
    ) -> tuple[str, Imported]:
        """Never makes a twin, and never overwrites a deal. `same` compares two parties as files."""
        with self.database.writing() as session:
            _lock(session, club)
            twins = select(PartieRow).where(PartieRow.club_id == club.id, PartieRow.file_id == partie.id)
            if (row := session.exec(twins.with_for_update()).first()) is None:
                new = rows.new_rows(club.id, partie, Kind.IMPORTED, Write())
                rows.insert_parties(session, [new])
                return new[0]["score_token"], Imported.NEW
            stored = rows.decode_partie(row.facts)
            if row.deleted:
                updated, outcome = partie, Imported.NEW
            elif same(stored, partie) or _continues(partie, stored, same):
                return row.score_token, Imported.KNOWN
            elif _continues(stored, partie, same):
                updated, outcome = edits.continue_with(stored, partie), Imported.EXTENDED
            else:
                return row.score_token, Imported.DIFFERENT
            row.deleted = False
            rows.save_live(row, open_deal=None)
            rows.save(session, row, stored, Edit(updated, Kind.IMPORTED), Write())
            return row.score_token, outcome

    def restore(self, token: str, settings: ClubSettings, parties: Iterable[Partie]) -> Club:
        """A new club from a backup. It is written in batches, so that other tables can write between them,
        and gets its link only when it is whole."""
        if restored := self.find([token]):
            return restored[0]
        draft = self.ensure(new_token())
        try:
            new = (rows.new_rows(draft.id, partie, Kind.IMPORTED, Write()) for partie in parties)
            for batch in batched(new, _BATCH, strict=False):
                with self.database.writing() as session:
                    rows.insert_parties(session, list(batch))
            self.change_settings(draft, lambda _: settings)
            # The same upload, sent twice, may have taken the link meanwhile.
            with suppress(IntegrityError):
                self.replace_link(draft, token)
        finally:
            if self.find([draft.token]):
                self.delete(draft)
        return self.open(token)

    def parties(self, club: Club) -> Iterator[Partie]:
        """Every partie that is not deleted, oldest first."""
        query = select(PartieRow.facts).where(PartieRow.club_id == club.id, ~col(PartieRow.deleted))
        with self.database.snapshot() as connection:
            in_order = query.order_by(col(PartieRow.started), col(PartieRow.file_id))
            facts = connection.scalars(in_order.execution_options(yield_per=_BATCH))
            yield from map(rows.decode_partie, facts)

    def club_token_of(self, score_token: str) -> str | None:
        """For comparing with the club links that a browser already has. Never to be shown."""
        with self.database.reading() as connection:
            return connection.scalar(
                select(ClubRow.token).join(PartieRow).where(PartieRow.score_token == score_token)
            )

    def change_settings(self, club: Club, change: Callable[[ClubSettings], ClubSettings]) -> None:
        with self.database.writing() as session:
            row = _lock(session, club)
            settings = change(_decode_settings(row.settings))
            refuse_if_any(check_settings(settings))
            row.settings = to_json(settings)

    def replace_link(self, club: Club, token: str) -> None:
        with self.database.writing() as session:
            _lock(session, club).token = token

    def rename_player(self, club: Club, old: str, new: str, *, trial: bool = False) -> None:
        """In every partie of the club. A name that another player has merges the two.

        A trial is refused where the renaming would be, and changes nothing.
        """
        new = tidy(new)
        refuse_if_any(check_names([new]))
        with self.database.writing() as session:
            _lock(session, club)
            rename_everywhere(session.connection(), club.id, old, new, trial=trial)

    def delete(self, club: Club) -> None:
        with self.database.writing() as session:
            _lock(session, club)
            session.connection().execute(delete(ClubRow).where(col(ClubRow.id) == club.id))
        self.database.forget_deleted()


def _lock(session: Session, club: Club) -> ClubRow:
    # FOR NO KEY UPDATE: parties of the club can still be written meanwhile.
    row = session.exec(
        select(ClubRow).where(ClubRow.token == club.token).with_for_update(key_share=True)
    ).first()
    if row is None:
        raise NoSuchLinkError
    return row


def _club(row: ClubRow | Row[Any]) -> Club:
    return Club(row.id, row.token, _decode_settings(row.settings))


def _continues(earlier: Partie, later: Partie, same: Callable[[Partie, Partie], bool]) -> bool:
    return len(later.deals) > len(earlier.deals) and same(earlier, edits.as_far_as(later, earlier))
