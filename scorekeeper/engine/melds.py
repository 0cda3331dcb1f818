"""Sets and runs: the one meld check, and what the jokers of a meld stand for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from .cards import JOKER, Card, Cards, Pack, Rank, Suit, naturals
from .packs import check_in_pack, check_suits_named
from .problems import Code, Problem
from .rules import Ace, JokerLimit, Rules
from .text import Plural, Text

MIN_MELD = 3


@dataclass(frozen=True, slots=True)
class Meld:
    """One way to read a meld: its cards in table order, and the face that each one shows."""

    is_run: bool
    cards: Cards
    faces: Cards

    @property
    def joker_faces(self) -> Cards:
        return tuple(face for card, face in zip(self.cards, self.faces, strict=True) if card == JOKER)

    def opening_points(self, rules: Rules) -> int:
        """Towards an opening, a joker is worth the card that it stands for."""
        return self._points(self.faces, rules)

    def table_points(self, rules: Rules) -> int:
        return self._points(self.cards, rules)

    def _points(self, cards: Cards, rules: Rules) -> int:
        low_ace = self.is_run and cards[0].rank is Rank.ACE
        return rules.points(cards) + low_ace * (rules.low_ace_value - rules.ace_value)


@cache
def run_windows(pack: Pack, ace: Ace, length: int) -> tuple[tuple[Rank, ...], ...]:
    """Every sequence of ranks that a run of this length may have."""
    high = pack.ranks
    low = (Rank.ACE, *high[:-1])
    line = {Ace.LOW: low, Ace.HIGH: high, Ace.EITHER: (*low, Rank.ACE), Ace.WRAP: low + low}[ace]
    starts = range(len(line) - length + 1) if length <= len(high) else ()
    return tuple(dict.fromkeys(line[start : start + length] for start in starts))


def readings(cards: Cards, rules: Rules, barred: frozenset[Card] = frozenset()) -> tuple[Meld, ...]:
    """Every way to read the cards as a set or a run, with no joker as one of `barred`.

    The limit on jokers is not looked at.
    """
    plain = naturals(cards)
    if len(cards) < MIN_MELD or not plain or not all(card.suit for card in plain):
        return ()
    ways = (*_sets(cards, plain, rules), *_runs(cards, plain, rules))
    return tuple(way for way in ways if barred.isdisjoint(way.joker_faces)) if barred else ways


def _sets(cards: Cards, plain: Cards, rules: Rules) -> Iterator[Meld]:
    rank = plain[0].rank
    if any(card.rank is not rank for card in plain):
        return
    jokers = len(cards) - len(plain)
    if rules.repeat_suits:
        choices = list(dict.fromkeys((suit,) * jokers for suit in Suit))
    elif len(set(plain)) == len(plain):
        choices = list(combinations([suit for suit in Suit if Card(rank, suit) not in plain], jokers))
    else:
        return
    for suits in choices:
        yield Meld(False, plain + (JOKER,) * jokers, plain + tuple(Card(rank, suit) for suit in suits))


def _runs(cards: Cards, plain: Cards, rules: Rules) -> Iterator[Meld]:
    suit = plain[0].suit
    ranks = {card.rank for card in plain}
    if len(ranks) < len(plain) or any(card.suit is not suit for card in plain):
        return
    windows = [w for w in run_windows(rules.pack, rules.ace_in_runs, len(cards)) if ranks.issubset(w)]
    if len(plain) > 1:
        windows = [w for w in windows if _reads_as(cards, w) or _reads_as(cards[::-1], w)] or windows
    for window in windows:
        faces = tuple(Card(rank, suit) for rank in window)
        yield Meld(True, tuple(face if face.rank in ranks else JOKER for face in faces), faces)


def _reads_as(cards: Cards, window: tuple[Rank, ...]) -> bool:
    return all(card.rank in (rank, Rank.JOKER) for card, rank in zip(cards, window, strict=True))


def is_meld(cards: Cards, rules: Rules) -> bool:
    return not check_meld(cards, rules)


def check_meld(cards: Cards, rules: Rules) -> list[Problem]:
    """Every reason why the cards are no meld. Copies are counted by whoever sees all the cards."""
    problems = check_in_pack(cards, rules) + check_suits_named(cards)
    if len(cards) < MIN_MELD:
        problems.append(Problem(Code.MELD_TOO_SHORT, Text("A meld takes three cards or more."), cards))
    elif not naturals(cards):
        problems.append(Problem(Code.ONLY_JOKERS, Text("A meld needs one card that is not a joker."), cards))
    else:
        if all(problem.cards == (JOKER,) for problem in problems) and not readings(cards, rules):
            problems += _why_no_meld(cards, rules)
        problems += check_joker_limit(cards, rules)
    return problems


def check_joker_limit(cards: Cards, rules: Rules) -> list[Problem]:
    allowed = rules.jokers_allowed(len(cards))
    if cards.count(JOKER) <= allowed:
        return []
    if rules.joker_limit is JokerLimit.HALF:
        setting = Text("At this table jokers may be half of each meld at most.")
    else:
        setting = Text("At this table jokers may be a third of each meld at most, counted meld by meld.")
    text = Plural(
        "%(setting)s %(size)s cards allow %(num)s joker.",
        "%(setting)s %(size)s cards allow %(num)s jokers.",
        allowed,
        setting=setting,
        size=len(cards),
    )
    return [Problem(Code.TOO_MANY_JOKERS, text, (JOKER,))]


def _why_no_meld(cards: Cards, rules: Rules) -> Iterator[Problem]:
    plain = naturals(cards)
    ranks = {card.rank for card in plain}
    twins = tuple(card for card, count in Counter(plain).items() if count > 1)
    if len(ranks) == 1 and len(plain) > 1:
        if twins:
            text = Text("A set takes each suit once: %(cards)s is there twice.", cards=twins)
            yield Problem(Code.REPEATED_SUIT, text, twins)
        else:
            yield Problem(Code.MELD_TOO_LONG, Text("A set has four cards at most, one of each suit."), cards)
        return
    suit, _ = Counter(card.suit for card in plain).most_common(1)[0]
    if strays := tuple(card for card in plain if card.suit is not suit):
        text = Text("A run keeps to one suit and a set to one rank. These cards do neither.")
        yield Problem(Code.MIXED_SUITS, text, strays)
    if twins:
        text = Text("A run takes each rank once: %(cards)s is there twice.", cards=twins)
        yield Problem(Code.REPEATED_RANK, text, twins)
    elif len(cards) > len(rules.pack.ranks):
        text = Text("A run has %(limit)s cards at most, one of each rank.", limit=len(rules.pack.ranks))
        yield Problem(Code.MELD_TOO_LONG, text, cards)
    # So many strays are rather a second meld, and no card would fill the gap.
    elif len(ranks) == len(plain) and len(strays) < MIN_MELD:
        yield from _why_not_consecutive(cards, ranks, None if strays else suit, rules)


_ACE_RULES = {
    Ace.LOW: Text("The ace is low at this table: it may only start a run, as in A-2-3."),
    Ace.HIGH: Text("The ace is high at this table: it may only end a run, after the king."),
    Ace.EITHER: Text("A run may start or end with an ace, but not go round the corner as in K-A-2."),
}


def _why_not_consecutive(
    cards: Cards, ranks: set[Rank], suit: Suit | None, rules: Rules
) -> Iterator[Problem]:
    def spans(ace: Ace, length: int) -> list[tuple[Rank, ...]]:
        return [window for window in run_windows(rules.pack, ace, length) if ranks.issubset(window)]

    if spans(rules.ace_in_runs, len(cards)):
        return
    if spans(Ace.WRAP, len(cards)):
        aces = tuple(card for card in cards if card.rank is Rank.ACE)
        yield Problem(Code.ACE_POSITION, _ACE_RULES[rules.ace_in_runs], aces or cards)
        return
    lengths = range(len(cards) + 1, len(rules.pack.ranks) + 1)
    shortest = next(window for length in lengths for window in spans(rules.ace_in_runs, length))
    missing = tuple(Card(rank, suit) for rank in shortest if rank not in ranks)
    if JOKER in cards:
        text = Text("The run has more gaps than jokers. Missing: %(cards)s.", cards=missing)
    else:
        text = Text("The run has a gap. Missing: %(cards)s.", cards=missing)
    yield Problem(Code.GAP_IN_RUN, text, cards)
