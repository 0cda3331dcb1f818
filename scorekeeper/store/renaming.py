"""Renames a player in all of a club's parties. No score changes, so nothing is replayed."""

from dataclasses import replace
from itertools import batched

from sqlalchemy import Connection, bindparam, func, select

from ..engine.edits import rename_players
from ..engine.history import Difference
from ..engine.names import name_key
from ..engine.problems import RefusedError
from .records import Edit, Kind, Write, to_json
from .rows import change_values, decode_partie, next_version
from .tables import METADATA

_PARTIE, _CHANGE, _RESULT = (METADATA.tables[name] for name in ("partie", "change", "result"))
_BATCH = 200
_LAST_CHANGE = select(func.max(_CHANGE.c.number)).where(_CHANGE.c.partie_id == _PARTIE.c.id).scalar_subquery()
_PARTIES = select(*_PARTIE.c["id", "version", "deleted", "facts"], _LAST_CHANGE.label("last_change"))


def rename_everywhere(connection: Connection, club_id: str, old: str, new: str, *, trial: bool) -> None:
    keys = {name_key(old), name_key(new)}
    named = _RESULT.c.name_key.in_(keys)
    played = select(_RESULT.c.seat).where(_RESULT.c.partie_id == _PARTIE.c.id, named).exists()
    # Locked before they are read, so that what is read is what the last writer left.
    locked = select(_PARTIE.c.id).where(_PARTIE.c.club_id == club_id, played).with_for_update()
    for ids in batched(connection.scalars(locked).all(), _BATCH, strict=False):
        parties, changes = [], []
        for row in connection.execute(_PARTIES.where(_PARTIE.c.id.in_(ids))).all():
            before = decode_partie(row.facts)
            try:
                after = rename_players(before, keys, new)
            except RefusedError:
                # A partie may have been deleted just because it seated one person twice.
                if row.deleted:
                    continue
                raise
            if after.players != before.players:
                parties.append({"key": row.id, "version": next_version(row.version), "facts": to_json(after)})
                edit = Edit(after, Kind.PLAYER_RENAMED, {"old": old, "name": new})
                changed = Difference(replace(before, deals=()), replace(after, deals=()), {})
                changes.append(change_values(row.id, row.last_change + 1, Write(), edit, changed))
        if parties and not trial:
            connection.execute(_PARTIE.update().where(_PARTIE.c.id == bindparam("key")), parties)
            connection.execute(_CHANGE.insert(), changes)
            renamed = _RESULT.c.partie_id.in_([partie["key"] for partie in parties])
            connection.execute(
                _RESULT.update().where(renamed, named).values(name=new, name_key=name_key(new))
            )
