"""Checks a whole deal: each player's entry, and then the cards across all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .cards import JOKER, Card, Cards, Rank, flatten
from .deals import NO_ENTRY, Deal, Entry, cards_of
from .layoffs import Placement, place
from .limits import MAX_CARD_TEXT, MAX_CARDS, MAX_MELDS, MAX_POINTS, MIN_PLAYERS
from .melds import MIN_MELD, check_meld, readings
from .notation import read_cards, read_melds
from .packs import check_copies, check_in_pack, check_suits_named, fewest_cards_for
from .problems import Code, Problem, RefusedError, located
from .rules import Rules
from .scoring import low_aces_laid_off
from .text import Text
from .turns import (
    barred_faces,
    check_closing,
    check_discard,
    check_opening,
    check_turn_jokers,
    closing_card,
    explain_unplaced,
    layoff_before_meld,
)


def check_deal(deal: Deal, players: Sequence[int], rules: Rules) -> list[Problem]:
    """Every problem of the deal, whether or not the table has overruled it."""
    if problems := check_size(deal):
        return problems
    problems = list(_check_outcome(deal, players))
    for player in players:
        found = _check_entry(deal.entry(player), player == deal.out, deal.romi, rules)
        problems += [replace(problem, players=(player,)) for problem in found]
    problems += _check_copies(deal, rules)
    try:
        problems += _check_table(deal, players, rules)
        # A deal whose aces cannot be placed cannot be added up.
        low_aces_laid_off(deal, rules)
    except RefusedError as error:
        problems += error.problems
    return problems


def standing_problems(deal: Deal, players: Sequence[int], rules: Rules) -> list[Problem]:
    """The problems that keep the deal from being recorded."""
    return [p for p in check_deal(deal, players, rules) if not (deal.overruled and p.may_be_overruled)]


def missing_parts(entry: Entry, went_out: bool, rules: Rules) -> list[str]:
    """Which of `table` and `hand` the deal still needs from this player."""
    if not entry.played or (entry.is_unopened(rules) and not went_out):
        return []
    no_table = rules.table_scores and entry.table is None and not (entry.laid_cards or entry.unopened)
    no_hand = not went_out and (entry.hand is None or (isinstance(entry.hand, str) and _is_blank(entry.hand)))
    return ["table"] * no_table + ["hand"] * no_hand


def _is_blank(text: str) -> bool:
    return not any(read_cards(text))


def check_size(deal: Deal) -> list[Problem]:
    entries = deal.entries.values()
    figures = [
        figure for entry in entries for figure in (entry.hand, entry.table, entry.sat_out, entry.low_aces)
    ]
    if any(isinstance(figure, int) and abs(figure) > MAX_POINTS for figure in figures):
        return [Problem(Code.TOO_LARGE, Text("A figure may be %(limit)s at most.", limit=MAX_POINTS))]
    texts = [text for e in entries for text in (e.hand, e.table, e.layoffs, e.discard, *e.melds)]
    if (
        sum(len(text) for text in texts if isinstance(text, str)) > MAX_CARD_TEXT
        or sum(len(entry.melds) for entry in entries) > MAX_MELDS
        or sum(len(entry.all_cards) for entry in entries) > MAX_CARDS
    ):
        return [
            Problem(
                Code.TOO_LARGE, Text("That is more than the %(limit)s cards of any game.", limit=MAX_CARDS)
            )
        ]
    return []


def _check_outcome(deal: Deal, players: Sequence[int]) -> Iterator[Problem]:
    if {*deal.entries, deal.out, deal.dealer} - {*players, None}:
        yield Problem(Code.UNKNOWN_PLAYER, Text("This deal names a player who is not in the partie."))
    if sum(deal.entry(player).played for player in players) < MIN_PLAYERS:
        yield Problem(Code.PLAYER_COUNT, Text("A deal takes two players or more."))
    if deal.romi and deal.out is None:
        yield Problem(Code.CONTRADICTION, Text("A römi needs a player who went out."))


_MISSING = {
    "hand": Problem(Code.MISSING_HAND, Text("The hand has not been entered."), part="hand"),
    "table": Problem(
        Code.MISSING_TABLE, Text("The table has not been entered, not even as 0."), part="table"
    ),
}


def _check_entry(entry: Entry, went_out: bool, romi: bool, rules: Rules) -> Iterator[Problem]:
    if not entry.played:
        if went_out or replace(entry, sat_out=False, absent=False) != NO_ENTRY:
            yield Problem(
                Code.CONTRADICTION, Text("A player who sat the deal out has no cards and cannot go out.")
            )
        return
    yield from (_MISSING[part] for part in missing_parts(entry, went_out, rules))
    yield from _check_cards(entry, rules)
    if entry.unopened and (went_out or entry.laid_cards or entry.table):
        yield Problem(Code.CONTRADICTION, Text("A player who laid nothing has no melds and cannot go out."))
    if went_out and (cards_of(entry.hand) or (isinstance(entry.hand, int) and entry.hand)):
        text = Text("The player who went out has no cards left.")
        yield Problem(Code.WINNER_HOLDS_CARDS, text, cards_of(entry.hand), part="hand")
    yield from _check_table_entry(entry, rules)
    yield from _check_counts(entry, went_out, rules)
    if went_out and romi and entry.meld_cards:
        yield from _check_romi(entry, rules)
    if not _may_hide_a_meld(entry, rules):
        if entry.meld_cards:
            yield from check_opening(entry.meld_cards, rules)
        elif cards_of(entry.layoffs) and rules.meld_before_layoff:
            yield layoff_before_meld(cards_of(entry.layoffs))


def _check_cards(entry: Entry, rules: Rules) -> Iterator[Problem]:
    parts = {"hand": entry.hand, "table": entry.table, "layoffs": entry.layoffs, "discard": entry.discard}
    for part, text in parts.items():
        if text and isinstance(text, str):
            cards, unreadable = read_cards(text)
            problems = [*unreadable, *check_in_pack(cards, rules)]
            if part == "layoffs" or (part == "discard" and rules.strict_closing):
                problems += check_suits_named(cards)
            if part == "discard":
                problems += check_discard(cards, rules)
            yield from (replace(problem, part=part) for problem in problems)
    for index, text in enumerate(entry.melds):
        melds, unreadable = read_melds(text)
        faults = unreadable or [problem for meld in melds for problem in check_meld(meld, rules)]
        yield from (replace(problem, part=f"melds.{index}") for problem in faults)


def _check_table_entry(entry: Entry, rules: Rules) -> Iterator[Problem]:
    if entry.low_aces:
        aces = sum(card.rank is Rank.ACE for card in cards_of(entry.table))
        if not 0 <= entry.low_aces <= aces:
            text = Text("The low aces must be among the aces on this table, which are %(count)s.", count=aces)
            yield Problem(Code.CONTRADICTION, text, part="low_aces")
    if not entry.table:
        return
    if not rules.table_scores:
        yield Problem(
            Code.TABLE_NOT_SCORED, Text("Cards on the table do not score in this game."), part="table"
        )
    elif entry.meld_cards or cards_of(entry.layoffs):
        text = Text("The table is entered twice: the quick way, and as melds or lay-offs. Erase one of them.")
        yield Problem(Code.CONTRADICTION, text, part="table")
    elif isinstance(entry.table, int) and not fewest_cards_for(entry.table, rules, on_table=True):
        text = Text("No cards on the table add up to %(total)s.", total=entry.table)
        yield Problem(Code.IMPOSSIBLE_TOTAL, text, part="table")


def _check_counts(entry: Entry, went_out: bool, rules: Rules) -> Iterator[Problem]:
    laid = len(entry.laid_cards)
    room = rules.hand_size if rules.fixed_hand else rules.card_count
    count = laid + len(cards_of(entry.hand))
    if rules.fixed_hand and count > room:
        text = Text("That is %(count)s cards, but a player has %(size)s in all.", count=count, size=room)
        yield Problem(Code.TOO_MANY_CARDS, text, entry.all_cards, part="hand")
    elif isinstance(entry.hand, int) and not went_out:
        fewest = fewest_cards_for(entry.hand, rules)
        if fewest is None or fewest > room:
            text = Text("No hand in this game adds up to %(total)s.", total=entry.hand)
            yield Problem(Code.IMPOSSIBLE_TOTAL, text, part="hand")
        elif fewest + laid > room:
            text = Text("With the cards laid, too few are left to add up to %(total)s.", total=entry.hand)
            yield Problem(Code.IMPOSSIBLE_TOTAL, text, part="hand")


def _check_romi(entry: Entry, rules: Rules) -> Iterator[Problem]:
    laid = entry.laid_cards
    if len(laid) < rules.hand_size:
        text = Text(
            "A römi lays all %(size)s cards in one turn, but only %(count)s are entered.",
            size=rules.hand_size,
            count=len(laid),
        )
        yield Problem(Code.ROMI_INCOMPLETE, text, laid)
    else:
        yield from check_turn_jokers(laid, rules)


def _may_hide_a_meld(entry: Entry, rules: Rules) -> bool:
    """Melds may be entered in part, so some checks must allow for one that was left out."""
    if not entry.played or entry.unopened:
        return False
    if rules.table_scores:
        return bool(entry.table) or "table" in missing_parts(entry, went_out=False, rules=rules)
    if not rules.fixed_hand:
        return True
    if entry.hand and isinstance(entry.hand, int):
        held = fewest_cards_for(entry.hand, rules) or 0
    else:
        held = len(cards_of(entry.hand))
    return rules.hand_size - held - len(entry.laid_cards) >= MIN_MELD


def _cards_unaccounted(entry: Entry, rules: Rules) -> bool:
    """Even one lay-off that was left out may be the bridge to another."""
    if not entry.played or entry.unopened or rules.table_scores or not rules.fixed_hand:
        return _may_hide_a_meld(entry, rules)
    return len(cards_of(entry.hand)) + len(entry.laid_cards) < rules.hand_size


def _check_copies(deal: Deal, rules: Rules) -> Iterator[Problem]:
    held = {player: entry.all_cards for player, entry in deal.entries.items()}
    for problem in check_copies(flatten(held.values()), rules):
        rank, suit = problem.cards[0]
        holders = (
            p for p, cards in held.items() if any(c.rank is rank and suit in (None, c.suit) for c in cards)
        )
        yield replace(problem, players=tuple(holders))


def _check_table(deal: Deal, players: Sequence[int], rules: Rules) -> Iterator[Problem]:
    layoffs = {player: cards_of(entry.layoffs) for player, entry in deal.entries.items() if entry.layoffs}
    discard = () if deal.out is None else cards_of(deal.entry(deal.out).discard)
    closing = closing_card(discard, rules)
    cards = flatten(layoffs.values())
    if not (cards or closing) or check_suits_named(cards):
        return
    table = [meld for entry in deal.entries.values() for meld in entry.meld_cards]
    if not any(_cards_unaccounted(deal.entry(p), rules) for p in players) and not rules.robbing:
        placement = place(cards, table, rules, closing=closing)
        for problem in explain_unplaced(placement, table, cards, rules):
            owners = (player for player, own in layoffs.items() if not set(own).isdisjoint(problem.cards))
            yield replace(problem, players=tuple(owners))
    else:
        # The lay-offs may lie on melds that nobody entered.
        placement = _place_unseen(closing, deal, table, rules)
    if deal.out is not None:
        yield from located(check_closing(placement, discard), deal.out, "discard")


def _place_unseen(closing: Card | None, deal: Deal, table: list[Cards], rules: Rules) -> Placement:
    """On a table that is known in part, other cards may have filled the places of the closing card."""
    if closing == JOKER:
        runs = [meld for meld in table if all(way.is_run for way in readings(meld, rules))]
        laid = [entry.laid_cards for entry in deal.entries.values()]
        return place((), runs, rules, closing=closing, barred_faces=barred_faces(laid, rules))
    if closing is None:
        return place((), (), rules)
    unlaid = (cards_of(entry.hand) + cards_of(entry.discard) for entry in deal.entries.values())
    twins = rules.packs - flatten((*table, *unlaid)).count(closing)
    return place((closing,) * twins, table, rules, closing=closing)
