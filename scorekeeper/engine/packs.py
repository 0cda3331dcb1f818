"""What the packs on the table hold, and so which cards and totals can occur."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from .cards import JOKER, Card, Cards, Rank
from .problems import Code, Problem
from .rules import Rules
from .text import Plural, Text


def check_in_pack(cards: Iterable[Card], rules: Rules) -> list[Problem]:
    problems = []
    for card in dict.fromkeys(cards):
        if card.is_joker:
            if not rules.jokers:
                problems.append(Problem(Code.NOT_IN_PACK, Text("This table plays without jokers."), (card,)))
        elif card.rank not in rules.pack.ranks:
            text = Text("The Hungarian pack has no %(card)s.", card=Card(card.rank))
            problems.append(Problem(Code.NOT_IN_PACK, text, (card,)))
    return problems


def check_suits_named(cards: Cards) -> list[Problem]:
    bare = tuple(card for card in cards if card.suit is None and not card.is_joker)
    return (
        [Problem(Code.SUIT_NEEDED, Text("The suit is missing: %(cards)s.", cards=bare), bare)] if bare else []
    )


def check_copies(cards: Cards, rules: Rules) -> list[Problem]:
    """No card, rank or joker occurs more often than the packs hold it."""
    if len(cards) <= rules.packs and JOKER not in cards:
        return []
    counts = Counter(card for card in cards if card.suit)
    surplus = [(card, count, rules.packs) for card, count in counts.items() if count > rules.packs]
    explained = {card.rank for card, _, _ in surplus}
    for rank, count in Counter(card.rank for card in cards).items():
        held = rules.jokers if rank is Rank.JOKER else 4 * rules.packs
        if 0 < held < count and rank not in explained:
            surplus.append((Card(rank), count, held))
    return [
        Problem(
            Code.TOO_MANY_COPIES,
            Plural(
                "The %(card)s is there %(count)s times, but only %(num)s is in play.",
                "The %(card)s is there %(count)s times, but only %(num)s are in play.",
                held,
                card=card,
                count=count,
            ),
            (card,),
        )
        for card, count, held in surplus
    ]


def fewest_cards_for(total: int, rules: Rules, *, on_table: bool = False) -> int | None:
    """The fewest cards, one at least, that add up to `total`; None if none do."""
    sums = _sums_by_count(rules, on_table)
    return next((n for n in range(1, len(sums)) if total >= 0 and sums[n] >> total & 1), None)


@lru_cache(maxsize=64)
def _sums_by_count(rules: Rules, on_table: bool) -> tuple[int, ...]:
    """For each number of cards, the totals that they can make, as bits."""
    ranks = [*rules.pack.ranks * (4 * rules.packs), *[Rank.JOKER] * rules.jokers]
    sums = [1] + [0] * len(ranks)
    for seen, rank in enumerate(ranks):
        value = rules.value(Card(rank))
        other_value = rules.low_ace_value if on_table and rank is Rank.ACE else value
        for count in range(seen, -1, -1):
            sums[count + 1] |= sums[count] << value | sums[count] << other_value
    return tuple(sums)
