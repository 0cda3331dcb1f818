"""What a change did to a partie, kept small, and how to take it back."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from .deals import ABSENT, Deal
from .edits import with_deals
from .partie import Adjustment, Partie, check_partie
from .problems import Code, RefusedError, refusal
from .text import Text

_SETTINGS = tuple(field.name for field in fields(Partie) if field.name not in ("deals", "adjustments"))


@dataclass(frozen=True, slots=True)
class Difference:
    """The partie before and after, each with only the deals that the change touched."""

    before: Partie
    after: Partie
    #: For each deleted deal, its index and the id of the deal that followed it.
    places: dict[str, tuple[int, str]]


def difference(before: Partie, after: Partie) -> Difference:
    old, new = _by_id(before), _by_id(after)
    followers = [*list(old)[1:], ""]
    return Difference(
        replace(before, deals=tuple(deal for deal in before.deals if not same_deal(deal, new.get(deal.id)))),
        replace(after, deals=tuple(deal for deal in after.deals if not same_deal(deal, old.get(deal.id)))),
        {deal_id: (index, followers[index]) for index, deal_id in enumerate(old) if deal_id not in new},
    )


def same_deal(deal: Deal, other: Deal | None) -> bool:
    """An empty entry is the same as none."""
    if other is None or deal is other:
        return deal is other
    players = deal.entries.keys() | other.entries.keys()
    return replace(deal, entries=other.entries) == other and all(
        deal.entry(player).same_as(other.entry(player)) for player in players
    )


def undo(partie: Partie, change: Difference, later: Iterable[tuple[int, Difference]] = ()) -> Partie:
    """Takes back any change, as long as no later one has built on it. Those are numbered, newest first."""
    try:
        return _undone(partie, change)
    except RefusedError:
        own = _touched(change)
        for number, other in later:
            if own & _touched(other):
                text = Text("Change #%(number)s builds on this one. Undo that first.", number=number)
                raise refusal(Code.CHANGED_SINCE, text) from None
        raise


def _touched(change: Difference) -> set[str]:
    before, after = change.before, change.after
    names = (name for name in (*_SETTINGS, "adjustments") if getattr(before, name) != getattr(after, name))
    return {*names, *(f"deal {deal.id}" for deal in before.deals + after.deals)}


def _undone(partie: Partie, change: Difference) -> Partie:
    settings: dict[str, Any] = {}
    for name in _SETTINGS:
        # Stakes of 10 and of 10.00 are equal, but are settled in different coins.
        before, after, now = (repr(getattr(p, name)) for p in (change.before, change.after, partie))
        if before != after:
            if now != after:
                raise _changed_since()
            settings[name] = getattr(change.before, name)
    undone = replace(partie, **settings)
    undone = with_deals(undone, _deals_before(partie, undone.player_ids, change))
    if change.before.adjustments != change.after.adjustments:
        if partie.adjustments == change.after.adjustments:
            undone = replace(undone, adjustments=change.before.adjustments)
        elif _unplaced(change.before.adjustments) != _unplaced(change.after.adjustments):
            raise _changed_since()
    # The other deals can become faulty only through other rules or other players.
    restored = {deal.id for deal in change.before.deals}
    same_game = undone.rules == partie.rules and undone.player_ids == partie.player_ids
    doubtful = tuple(deal for deal in undone.deals if deal.id in restored or not same_game)
    if check_partie(replace(undone, deals=doubtful)):
        raise _changed_since()
    return undone


def _unplaced(adjustments: tuple[Adjustment, ...]) -> list[Adjustment]:
    return [replace(adjustment, after_deal=0) for adjustment in adjustments]


def _deals_before(partie: Partie, players: tuple[int, ...], change: Difference) -> tuple[Deal, ...]:
    current, made = _by_id(partie), _with_newcomers(change.after, partie.player_ids)
    if (
        not all(same_deal(deal, current.get(deal.id)) for deal in made.values())
        or current.keys() & change.places
    ):
        raise _changed_since()
    old = _with_newcomers(change.before, players)
    deals = [old.get(deal.id, deal) for deal in partie.deals if deal.id in old or deal.id not in made]
    for deal_id, (index, follower) in change.places.items():
        deals.insert(next((at for at, deal in enumerate(deals) if deal.id == follower), index), old[deal_id])
    return tuple(deals)


def _with_newcomers(earlier: Partie, players: tuple[int, ...]) -> dict[str, Deal]:
    """Its deals as an arrival since then has left them."""
    newcomers = dict.fromkeys(set(players) - set(earlier.player_ids), ABSENT)
    return {deal.id: replace(deal, entries=deal.entries | newcomers) for deal in earlier.deals}


def _by_id(partie: Partie) -> dict[str, Deal]:
    return {deal.id: deal for deal in partie.deals}


def _changed_since() -> RefusedError:
    return refusal(
        Code.CHANGED_SINCE,
        Text("Later changes build on this one. Undo them first, from the top of the change log."),
    )
