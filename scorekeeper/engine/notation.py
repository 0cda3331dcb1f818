"""Reads cards as people type or dictate them."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from . import words
from .cards import JOKER, Card, Cards, Rank, Suit
from .limits import MAX_CARD_TEXT, MAX_CARDS, MAX_MELDS
from .names import tidy, unaccented
from .problems import Code, Problem
from .small_words import Heard, with_jokers_counted_out
from .text import Text

_RANKS = words.RANK_LETTERS | words.RANK_WORDS
_SET_RANKS = _RANKS | words.PLURAL_RANKS
_SUITS = words.LEADING_SUITS | words.ENGLISH_SUITS | words.SUIT_SIGNS
_SIGNS = "".join(words.SUIT_SIGNS)
_HUNGARIAN = {*words.HUNGARIAN_SUITS, *words.HUNGARIAN_RANKS, "dzsoker", "zsoli"}

_CLAUSE_BREAK = re.compile(r"[,;\n]|\bés\b", re.IGNORECASE)
_WORD_BREAK = re.compile(r"[\s+!]+|(?<=\w)[?:]|\.(?!\d)|(?<=\S)[-–](?=\S)")
# The endings of "7-es", "8-as" and "7'er".
_NUMBER_ENDING = re.compile(r"(?<=\d)(?:-?[eaoö]s|['’-]?er)\b", re.IGNORECASE)
_HUNGARIAN_ENDING = re.compile(r"\d-[eaoö]s\b", re.IGNORECASE)
_PIECE = re.compile(rf"[{_SIGNS}*★🃏]|[^{_SIGNS}*★🃏]+")
_COMPACT_CARD = re.compile(r"jk|(10|[2-9tjqkabde])([shdc])")
_COMPOUND = re.compile(f"({'|'.join(words.LEADING_SUITS)})(.+)")

type _Token = Card | Rank | Suit


class Reading(NamedTuple):
    cards: Cards
    problems: tuple[Problem, ...] = ()


class MeldsReading(NamedTuple):
    melds: tuple[Cards, ...]
    problems: tuple[Problem, ...] = ()


class _UnreadableError(Exception):
    def __init__(self, text: Text) -> None:
        self.problem = Problem(Code.UNKNOWN_CARD, text)


_TOO_LARGE = Problem(
    Code.TOO_LARGE, Text("That is more than the %(limit)s cards of any game.", limit=MAX_CARDS)
)


def read_cards(text: str) -> Reading:
    """The cards in a list such as `10H QS`, `K 7 2` or `kőr király, pikk dáma`."""
    if len(text) > MAX_CARD_TEXT:
        return Reading((), (_TOO_LARGE,))
    # Stored hands are read again at every replay. Long texts are rare, and kept for one deal's checks.
    return _read_short(text) if len(text) < 60 else _read_long(text)


def read_melds(text: str) -> MeldsReading:
    """Melds apart by `/` or by line ends."""
    groups = [group for group in re.split(r"[/|\n]", text[:MAX_CARD_TEXT]) if group.strip()]
    readings = [read_cards(group) for group in groups[:MAX_MELDS]]
    size = sum(len(reading.cards) for reading in readings)
    if len(text) > MAX_CARD_TEXT or len(groups) > MAX_MELDS or size > MAX_CARDS:
        return MeldsReading((), (_TOO_LARGE,))
    return MeldsReading(
        tuple(reading.cards for reading in readings if reading.cards),
        tuple(problem for reading in readings for problem in reading.problems),
    )


def _read(text: str) -> Reading:
    text = with_jokers_counted_out(unicodedata.normalize("NFC", text))
    spoken = set(re.findall(r"\w+", unaccented(text)))
    # Without its accent the Hungarian "és" (and) looks like the Danish "es" (ace).
    hungarian = not spoken.isdisjoint(_HUNGARIAN) or _HUNGARIAN_ENDING.search(text)
    fillers = words.FILLERS | {"es"} if hungarian else words.FILLERS
    spells_suits = not spoken.isdisjoint(_SUITS)
    if spells_suits and (said_set := _set_with_one_rank(text, fillers)):
        return Reading(said_set)
    cards: list[Card] = []
    problems: list[Problem] = []
    for number, clause in enumerate(_CLAUSE_BREAK.split(text.replace("/", ","))):
        said_set = _set_with_one_rank(clause, fillers) if spells_suits else ()
        tokens, faults = ([*said_set], []) if said_set else _clause_tokens(clause, number, spoken, fillers)
        try:
            cards += () if faults else _paired(tokens, clause, spoken)
        except _UnreadableError as error:
            faults.append(error.problem)
        problems += faults
        if len(cards) + len(problems) > MAX_CARDS:
            return Reading((), (_TOO_LARGE,))
    return Reading(tuple(cards), tuple(problems))


_read_short = lru_cache(maxsize=4096)(_read)
_read_long = lru_cache(maxsize=128)(_read)


def _clause_tokens(
    clause: str, number: int, spoken: set[str], fillers: Container[str]
) -> tuple[list[_Token], list[Problem]]:
    tokens: list[_Token] = []
    faults: list[Problem] = []
    typed = [word for word in _WORD_BREAK.split(_NUMBER_ENDING.sub("", clause)) if word]
    plain = ["", *map(_plain, typed), "", ""]
    # Where suits are spelt out in Danish or Hungarian, D is the queen of those players' cards.
    d_is_queen = not words.LEADING_SUITS.keys().isdisjoint(plain)
    for index, word in enumerate(typed):
        before, this, after, after_that = plain[index : index + 4]
        heard = Heard(word, before, this, after, after_that, spoken, is_first=number == index == 0)
        if this in fillers or heard.says_nothing:
            continue
        try:
            if doubt := heard.doubt:
                raise _UnreadableError(doubt)
            tokens += [Rank.QUEEN] if this == "d" and d_is_queen else _tokens(this, word)
        except _UnreadableError as error:
            faults.append(error.problem)
    return tokens, faults


def _set_with_one_rank(text: str, fillers: Container[str]) -> Cards:
    """As in "king of hearts, spades and clubs"."""
    said = [
        word
        for word in re.findall(r"[^\s,.?!]+", unaccented(text))
        if word not in fillers and word not in {"of", "i"}
    ]
    if said[1:] and said[0] in words.ARTICLES and said[1] in words.RANK_WORDS:
        del said[0]
    suits = [_SUITS[word] for word in said if word in _SUITS and word not in _SIGNS]
    others = [word for word in said if word not in _SUITS or word in _SIGNS]
    if not 1 < len(suits) <= len(Suit) or len(others) != 1 or others[0] not in _SET_RANKS:
        return ()
    return tuple(Card(_SET_RANKS[others[0]], suit) for suit in suits)


def _plain(word: str) -> str:
    return word.lower() if word.isascii() and word.isprintable() else unaccented(tidy(word))


def _tokens(word: str, typed: str) -> list[_Token]:
    if word == "d":
        raise _UnreadableError(
            Text("“D” could be a queen or diamonds. Write Q for the queen, and 7D for 7♦.")
        )
    pieces = _PIECE.findall(word)
    tokens = [token for piece in pieces for token in _piece_tokens(piece, typed)]
    # A sign that touches a rank belongs to it, whatever stands around them.
    return tokens if len(pieces) == 1 else [*_paired(tokens, typed, set())]


def _piece_tokens(piece: str, typed: str) -> list[_Token]:
    if piece in words.JOKERS:
        return [JOKER]
    if piece in _RANKS:
        return [_RANKS[piece]]
    if piece in _SUITS:
        return [_SUITS[piece]]
    if not _COMPACT_CARD.sub("", piece):
        found = _COMPACT_CARD.findall(piece)
        return [Card(_RANKS[rank], words.SUIT_LETTERS[suit]) if rank else JOKER for rank, suit in found]
    if (compound := _COMPOUND.fullmatch(piece)) and compound[2] in _RANKS:
        return [Card(_RANKS[compound[2]], _SUITS[compound[1]])]
    raise _UnreadableError(
        Text("“%(word)s” is not a card. Write cards like 10H, QS or JK.", word=tidy(typed)[:20])
    )


def _paired(tokens: list[_Token], typed: str, spoken: set[str]) -> Cards:
    """Gives each suit to the rank after it (`kőr király`) or before it (`king of hearts`)."""
    leading = _suit_first(tokens)
    backwards = _suit_first(tokens[::-1])
    trailing = None if backwards is None else backwards[::-1]
    if leading is not None and trailing is not None and leading != trailing:
        if spoken.isdisjoint(words.LEADING_SUITS):
            leading = None
        if spoken.isdisjoint(words.ENGLISH_SUITS):
            trailing = None
    readings = {reading for reading in (leading, trailing) if reading is not None}
    if len(readings) != 1:
        raise _UnreadableError(
            Text(
                "It is unclear which card each suit in “%(words)s” belongs to. Put commas between cards.",
                words=tidy(typed)[:40],
            )
        )
    return readings.pop()


def _suit_first(tokens: list[_Token]) -> Cards | None:
    cards: list[Card] = []
    suit: Suit | None = None
    for token in tokens:
        if isinstance(token, Rank):
            cards.append(Card(token, suit))
            suit = None
        elif suit:
            return None
        elif isinstance(token, Suit):
            suit = token
        else:
            cards.append(token)
    return None if suit else tuple(cards)
