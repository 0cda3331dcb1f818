"""The languages, and how each one says texts, cards and dates. Catalogues load on first use."""

import gettext
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from ..engine.cards import JOKER, Card, Pack, Rank, Suit
from ..engine.names import name_key, unaccented
from ..engine.problems import Problem
from ..engine.text import Plural, Text
from . import card_names


@dataclass(frozen=True)
class Language:
    code: str
    #: In the language itself.
    name: str
    #: What spreadsheet programs expect between the cells of a CSV file.
    separator: str
    #: For the jack, queen, king and ace.
    court_letters: str
    #: Letters with a place of their own in the alphabet, each with what it sorts as.
    own_letters: Mapping[str, str] = field(default_factory=dict, hash=False)

    @cached_property
    def catalogue(self) -> gettext.NullTranslations:
        if self.code == "en":
            return gettext.NullTranslations()
        from babel.messages import mofile, pofile

        compiled = io.BytesIO()
        with (Path(__file__).parent / f"{self.code}.po").open("rb") as source:
            mofile.write_mo(compiled, pofile.read_po(source))
        compiled.seek(0)
        return gettext.GNUTranslations(compiled)

    def say(self, text: Text, pack: Pack = Pack.FRENCH) -> str:
        if isinstance(text, Plural):
            template = self.catalogue.ngettext(text.template, text.plural, text.count)
        else:
            template = self.catalogue.gettext(text.template)
        return template % {key: self._value(value, pack) for key, value in text.values.items()}

    def _value(self, value: object, pack: Pack) -> object:
        match value:
            case Text():
                return self.say(value, pack)
            case Card():
                return self.card(value, pack)
            case tuple() if value == (JOKER,):
                return self.say(Text("the joker"))
            case tuple():
                return self.cards(value, pack)
            case list():
                return self.listed(str(self._value(item, pack)) for item in value)
        return value

    def problem(self, problem: Problem, names: Mapping[int, str], pack: Pack = Pack.FRENCH) -> str:
        """The problem's sentence, after the deal and the players that it concerns."""
        where = [self.say(Text("Deal %(number)s", number=problem.deal))] if problem.deal else []
        where += [names[player] for player in problem.players if player in names]
        sentence = self.say(problem.text, pack)
        return f"{', '.join(where)}: {sentence}" if where else sentence

    def rank(self, rank: Rank, pack: Pack = Pack.FRENCH) -> str:
        """The short label on a key or a pictured card."""
        if rank is Rank.JOKER:
            return "★"
        if pack is Pack.HUNGARIAN and rank in card_names.HUNGARIAN_RANKS:
            label = card_names.HUNGARIAN_RANKS[rank]
            return label if isinstance(label, str) else self.say(label)
        return dict(zip(card_names.FRENCH_COURT, self.court_letters, strict=True)).get(rank, rank.code)

    def suit(self, suit: Suit, pack: Pack = Pack.FRENCH) -> str:
        return self.say(card_names.SUITS[pack][suit])

    def card(self, card: Card, pack: Pack = Pack.FRENCH) -> str:
        if pack is Pack.HUNGARIAN or card.is_joker:
            return self.spoken_card(card, pack)
        return self.rank(card.rank) + (card_names.SIGNS[card.suit] if card.suit else "")

    def cards(self, cards: Iterable[Card], pack: Pack = Pack.FRENCH) -> str:
        return (" " if pack is Pack.FRENCH else ", ").join(self.card(card, pack) for card in cards)

    def spoken_card(self, card: Card, pack: Pack = Pack.FRENCH) -> str:
        """In words, as for a screen reader."""
        if card.is_joker:
            return self.say(card_names.JOKER)
        court = card_names.FRENCH_COURT.get(card.rank) if pack is Pack.FRENCH else None
        rank = self.say(court) if court else self.rank(card.rank, pack)
        if card.suit is None:
            return rank
        return self.say(Text("%(rank)s of %(suit)s", rank=rank, suit=self.suit(card.suit, pack)))

    def listed(self, items: Iterable[str]) -> str:
        *others, last = [*items] or [""]
        return (
            self.say(Text("%(others)s and %(last)s", others=", ".join(others), last=last)) if others else last
        )

    def date(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, locale=self._locale)

    def moment(self, moment: datetime) -> str:
        from babel.dates import format_time

        return f"{self.date(moment)} {format_time(moment, 'short', locale=self._locale)}"

    def number(self, value: Decimal) -> str:
        """With as many decimals as the value has."""
        from babel.numbers import format_decimal

        decimals = "0" * -int(value.as_tuple().exponent)
        return format_decimal(value, f"#,##0.{decimals}".rstrip("."), locale=self._locale)

    @property
    def _locale(self) -> str:
        return "en_GB" if self.code == "en" else self.code

    def sort_key(self, name: str) -> tuple[str, str]:
        key = name_key(name)
        letters = re.findall("|".join([*self.own_letters, "."]), key)
        return "".join(self.own_letters.get(letter) or unaccented(letter) for letter in letters), key


# "~" sorts after every plain letter.
_HUNGARIAN_LETTERS = {"dzs": "d~~", "ö": "o~", "ő": "o~", "ü": "u~", "ű": "u~"} | {
    digraph: digraph[0] + "~" for digraph in ("cs", "dz", "gy", "ly", "ny", "sz", "ty", "zs")
}
_DANISH_LETTERS = {"æ": "~1", "ä": "~1", "ø": "~2", "ö": "~2", "å": "~3", "aa": "~3", "ü": "y"}

ENGLISH = Language("en", "English", ",", "JQKA")
LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        Language("hu", "Magyar", ";", "BDKÁ", _HUNGARIAN_LETTERS),
        Language("da", "Dansk", ";", "BDKE", _DANISH_LETTERS),
    )
}
