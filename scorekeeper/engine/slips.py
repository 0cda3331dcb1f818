"""Figures that a file may give, but that are a slip of the thumb when tapped in at the table."""

from collections.abc import Iterator

from .cards import JOKER, Card
from .deal_checks import check_deal, missing_parts
from .deals import Deal, Entry
from .melds import MIN_MELD
from .partie import Partie
from .problems import Code, Problem
from .rules import Rules
from .text import Text


def check_entered(deal: Deal, partie: Partie) -> list[Problem]:
    """The breaches of the rules, and the slips."""
    problems, rules = check_deal(deal, partie.player_ids, partie.rules), partie.rules
    if not any(problem.code in (Code.IMPOSSIBLE_TOTAL, Code.TOO_LARGE) for problem in problems):
        problems += _more_than_the_packs(deal, rules)
    if deal.out is not None and rules.table_scores:
        problems += _too_little_laid(deal, deal.out, partie)
    return problems


def _typed(entry: Entry) -> int:
    return sum(part for part in (entry.table, entry.hand) if isinstance(part, int))


def _more_than_the_packs(deal: Deal, rules: Rules) -> Iterator[Problem]:
    typists = tuple(sorted(player for player, entry in deal.entries.items() if _typed(entry)))
    if not typists:
        return
    entered = sum(_typed(entry) + rules.points(entry.all_cards) for entry in deal.entries.values())
    suit = rules.points(tuple(map(Card, rules.pack.ranks))) + max(0, rules.low_ace_difference)
    worth = rules.packs * 4 * suit + rules.jokers * rules.value(JOKER)
    if entered > worth:
        text = Text(
            "Together that is %(entered)s, but all the cards in play are worth %(worth)s.",
            entered=entered,
            worth=worth,
        )
        yield Problem(Code.IMPOSSIBLE_TOTAL, text, players=typists)


def _too_little_laid(deal: Deal, out: int, partie: Partie) -> Iterator[Problem]:
    rules, winner = partie.rules, deal.entry(out)
    if winner.table == 0 and not winner.laid_cards:
        text = Text("Nobody goes out without laying cards. Enter what is on the table.")
        yield Problem(Code.NOTHING_LAID, text, players=(out,), part="table")
        return
    entries = [deal.entry(player) for player in partie.player_ids]
    if any("table" in missing_parts(entry, went_out=True, rules=rules) for entry in entries):
        return
    cheapest = max(
        1, min(rules.low_ace_value, rules.joker_value, *map(rules.value, map(Card, rules.pack.ranks)))
    )
    most_cards = sum(
        len(entry.laid_cards) + (entry.table // cheapest if isinstance(entry.table, int) else 0)
        for entry in entries
    )
    if most_cards < MIN_MELD:
        text = Text("The whole table is less than one meld. Enter all that was laid.")
        yield Problem(Code.NOTHING_LAID, text, players=(out,), part="table")
