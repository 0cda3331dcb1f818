"""Merges what several phones send about a deal: it counts once, and nothing is overwritten unseen."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from typing import Any

from .deal_checks import check_size, missing_parts
from .deals import ABSENT, NO_ENTRY, Deal, Entry
from .edits import insert_deal, replace_deal
from .overruling import Breach, Overruling, breaches
from .partie import Partie
from .problems import Code, Problem
from .rules import Rules
from .scoring import score_deal
from .slips import check_entered
from .text import Text

type Outcome = tuple[int | None, bool]

_OVER = Problem(Code.CONTRADICTION, Text("The partie is over. To add this deal, choose “Play on” first."))


@dataclass(frozen=True, slots=True)
class Submission:
    """What one phone has to say about a deal."""

    #: With only the entries made on this phone.
    deal: Deal
    #: The ids of its neighbours as the phone knew them, and of some deals before those, oldest first.
    after: str = ""
    before: str = ""
    earlier: tuple[str, ...] = ()
    #: Who was in the partie when the deal was saved on the phone.
    players: tuple[int, ...] | None = None
    corrects: bool = False
    #: Who went out was taken from another phone, so it is no claim of this one.
    follows: bool = False
    #: The values of the deal with this id that the phone has seen and means to replace.
    seen_outcomes: tuple[Outcome, ...] = ()
    seen_entries: dict[int, tuple[Entry, ...]] = field(default_factory=dict)
    #: What the phone showed when the deal was overruled. With None, every breach is meant.
    seen_breaches: tuple[Breach, ...] | None = None

    def overruling(self, deal: Deal, problems: list[Problem]) -> Overruling:
        seen = breaches(problems) if self.seen_breaches is None else self.seen_breaches
        return Overruling(deal, seen if self.deal.overruled else ())

    def precedes(self, deal: Deal | None) -> bool:
        return deal is not None and self.before == deal.id


class Status(StrEnum):
    RECORDED = auto()
    #: Kept in the open deal, which waits for more hands.
    OPEN = auto()
    REFUSED = auto()
    CONFLICT = auto()
    #: The deal to be corrected or followed has been deleted or cancelled.
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Receipt:
    status: Status
    partie: Partie
    #: The coming deal, as far as it has been entered.
    open_deal: Deal | None
    #: The deal as this phone would have it.
    deal: Deal
    #: The version that was there before.
    theirs: Deal | None = None
    problems: tuple[Problem, ...] = ()
    #: Made just now in the open deal, and to be kept until its last hand is in.
    overruling: Overruling | None = None

    @property
    def shared(self) -> bool:
        """What was sent went into the open deal, or made a new recorded one."""
        return self.open_deal is self.deal or (self.status is Status.RECORDED and not self.theirs)


def submit(
    partie: Partie,
    open_deal: Deal | None,
    submission: Submission,
    *,
    over: bool = False,
    overruling: Overruling | None = None,
) -> Receipt:
    """`over` says that the partie has reached its end. `overruling` is the last that a receipt gave."""
    if problems := check_size(submission.deal):
        return Receipt(Status.REFUSED, partie, open_deal, submission.deal, problems=tuple(problems))
    mine = replace(
        submission.deal, entries={p: entry.tidied() for p, entry in submission.deal.entries.items()}
    )
    position, recorded = _locate(partie, open_deal, submission)
    coming = not recorded and position == len(partie.deals) and not submission.precedes(open_deal)
    theirs = recorded or (open_deal if coming else None)
    if theirs is None or theirs.id != mine.id:
        if submission.corrects or submission.follows:
            return Receipt(Status.GONE, partie, open_deal, mine)
        submission = replace(submission, seen_outcomes=(), seen_entries={})
    if coming and over:
        return Receipt(Status.REFUSED, partie, open_deal, mine, problems=(_OVER,))
    deal, clash = _merge(theirs, mine, submission, partie.rules) if theirs else (mine, False)
    if clash:
        return Receipt(Status.CONFLICT, partie, open_deal, deal, theirs)
    # The open deal does not say who is away, as they may be back before it is recorded.
    whole = deal if recorded else _with_absent(deal, partie, position, submission.players)
    problems = check_entered(whole, partie)
    if recorded:
        overruling = Overruling(recorded, breaches(check_entered(recorded, partie)))
    standing = (overruling or Overruling()).leaves(problems, whole)
    if left := submission.overruling(whole, standing).leaves(standing, whole):
        if not coming or any(problem.code in (Code.UNKNOWN_PLAYER, Code.TOO_LARGE) for problem in problems):
            return Receipt(Status.REFUSED, partie, open_deal, deal, theirs, tuple(standing))
        status = Status.OPEN if waiting_for(deal, partie) else Status.REFUSED
        deal = replace(deal, overruled=False)
        passed = Overruling(whole, breaches(problem for problem in problems if problem not in left))
        return Receipt(status, partie, deal, deal, theirs, tuple(left), passed if mine.overruled else None)
    # What a file was allowed to give needed no overruling.
    is_marked = mine.overruled or recorded is None or recorded.overruled
    deal = replace(whole, overruled=bool(problems) and is_marked)
    if recorded:
        return Receipt(Status.RECORDED, replace_deal(partie, deal), open_deal, deal, recorded)
    deal = replace(deal, at=mine.at if coming else None)
    return Receipt(Status.RECORDED, insert_deal(partie, deal, position), None if coming else open_deal, deal)


def waiting_for(deal: Deal, partie: Partie) -> list[int]:
    """The players whose part of the deal is not in yet."""
    return [p.id for p in partie.present if missing_parts(deal.entry(p.id), p.id == deal.out, partie.rules)]


def fitted(open_deal: Deal | None, partie: Partie) -> Deal | None:
    """The open deal after a change to the partie, which may have taken a player away."""
    if open_deal is None or open_deal.out not in (None, *partie.player_ids):
        return None
    return replace(open_deal, entries={p: e for p, e in open_deal.entries.items() if p in partie.player_ids})


def _locate(partie: Partie, open_deal: Deal | None, submission: Submission) -> tuple[int, Deal | None]:
    """Where the deal belongs, and the deal that another phone has recorded there."""
    deals = partie.deals
    if (own := partie.index_of(submission.deal.id)) is not None:
        return own, deals[own]
    if open_deal and open_deal.id == submission.deal.id:
        return len(deals), None
    places = {deal.id: index + 1 for index, deal in enumerate(deals)}
    known = (*submission.earlier, submission.after)
    position = max(places.get(earlier, 0) for earlier in known)
    following = len(deals) if submission.precedes(open_deal) else partie.index_of(submission.before)
    if submission.corrects or position == len(deals) or (submission.before and following in (position, None)):
        return position, None
    return position, deals[position]


def _with_absent(deal: Deal, partie: Partie, position: int, known: tuple[int, ...] | None) -> Deal:
    """Whoever has left or arrived since, or was away on both sides of a forgotten deal, needs no entry."""
    around = partie.deals[max(0, position - 1) : position + 1] if position < len(partie.deals) else ()
    away = (
        player.id
        for player in partie.players
        if player.left
        or player.id not in (known or partie.player_ids)
        or (around and all(other.entry(player.id).absent for other in around))
    )
    entries = {player: ABSENT for player in away if player != deal.out} | _entered(deal.entries)
    return replace(deal, entries=entries)


def _entered(entries: dict[int, Entry]) -> dict[int, Entry]:
    return {player: entry for player, entry in entries.items() if not entry.same_as(NO_ENTRY)}


def _merge(theirs: Deal, mine: Deal, submission: Submission, rules: Rules) -> tuple[Deal, bool]:
    """Lays this phone's values over the others, and says whether that would replace one unseen."""
    deal, clash = theirs, False
    if not submission.follows and (mine.out, mine.romi) != (theirs.out, theirs.romi):
        unseen = (theirs.out, theirs.romi) not in submission.seen_outcomes
        # Two people tapped the same winner, and the first has already marked the römi.
        only_joining = unseen and mine.out == theirs.out and not mine.romi and not mine.entries
        if not only_joining:
            deal, clash = replace(theirs, out=mine.out, romi=mine.romi), unseen
    entries = dict(theirs.entries)
    if deal.out is not None and deal.out != theirs.out:
        winner = theirs.entry(deal.out)
        entries[deal.out] = replace(winner, hand=None, unopened=False, sat_out=False, absent=False)
    for player, entry in mine.entries.items():
        other = theirs.entry(player)
        seen = (NO_ENTRY, *submission.seen_entries.get(player, ()))
        if any(other.same_as(known.tidied()) for known in seen):
            entries[player] = entry
        elif agreed := _agreed(entry, other, player == deal.out, rules):
            entries[player] = agreed
        else:
            entries[player], clash = entry, True
    return replace(deal, entries=_entered(entries)), clash


def _agreed(mine: Entry, theirs: Entry, went_out: bool, rules: Rules) -> Entry | None:
    """One entry for two that do not contradict each other."""
    given, other = _given(mine), _given(theirs)
    both_played = mine.played and theirs.played
    incomplete = missing_parts(mine, went_out, rules) or missing_parts(theirs, went_out, rules)
    if both_played and incomplete and all(other.get(name, value) == value for name, value in given.items()):
        joined = replace(theirs, **given)
        # Loose cards from one phone and melds from another may be the same cards.
        if joined in (mine, theirs) or joined.table is None or not (joined.melds or joined.layoffs):
            return joined
    scores = score_deal(Deal(entries={0: mine, 1: theirs}), (0, 1), rules)
    if not incomplete and scores[0] == scores[1] and mine.played == theirs.played:
        return max(theirs, mine, key=lambda entry: len(entry.all_cards))
    return None


def _given(entry: Entry) -> dict[str, Any]:
    values = ((part.name, getattr(entry, part.name), part.default) for part in fields(Entry))
    return {name: value for name, value, default in values if value != default}
