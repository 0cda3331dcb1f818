"""A sheet in one language: the one value from which the pages and every export are made."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..engine.games import GAMES
from ..engine.scoring import Item, Reason, Score
from ..engine.settling import Settlement, settle
from ..engine.sheet import DealLine, Ending, ExtraLine, Sheet, Standing
from ..engine.text import Plural, Text
from ..translations import Language

type Cell = str | int | None

_REASONS = {
    Reason.UNOPENED: Text("laid nothing"),
    Reason.DOUBLED: Text("doubled"),
    Reason.ROMI: Text("römi"),
    Reason.OUT: Text("out"),
    Reason.AGREED: Text("agreed"),
}


def figure(number: int) -> str:
    return str(number).replace("-", "−")


@dataclass(frozen=True)
class Result:
    sheet: Sheet
    language: Language

    def say(self, text: Text) -> str:
        return self.language.say(text, self.sheet.partie.rules.pack)

    @cached_property
    def names(self) -> dict[int, str]:
        return self.sheet.partie.names

    @property
    def title(self) -> str:
        return self.say(GAMES[self.sheet.partie.game].name)

    @property
    def day(self) -> str:
        started = self.sheet.partie.started
        return self.language.date(started) if started else ""

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, (self.day, self.progress)))

    @property
    def file_stem(self) -> str:
        """No name of a player is in it, so it is safe on every file system."""
        partie = self.sheet.partie
        return f"{partie.game}-{partie.started:%Y-%m-%d-%H%M}" if partie.started else partie.game

    @property
    def progress(self) -> str:
        """Where the partie stands: "Deal 5 of 7", or once it is over "7 deals · 1 h 12 min"."""
        partie = self.sheet.partie
        played, end = len(partie.deals), partie.rules.end
        if self.sheet.finished:
            parts = [Plural("%(num)s deal", "%(num)s deals", played), *self._duration()]
            parts += [Text("ended early")] * (self.sheet.ending is Ending.EARLY)
        elif end.deals:
            parts = [Text("Deal %(number)s of %(count)s", number=played + 1, count=end.deals)]
        else:
            parts = [Text("Deal %(number)s", number=played + 1)]
        if end.score and not self.sheet.finished:
            parts.append(Text("to %(score)s", score=figure(end.score)))
        return " · ".join(map(self.say, parts))

    def _duration(self) -> Iterator[Text]:
        partie = self.sheet.partie
        last = partie.deals[-1].at if partie.deals else None
        minutes = int((last - partie.started).total_seconds() // 60) if last and partie.started else 0
        if 0 < minutes < 60:
            yield Text("%(minutes)s min", minutes=minutes)
        elif 60 <= minutes < 24 * 60:
            yield Text("%(hours)s h %(minutes)s min", hours=minutes // 60, minutes=minutes % 60)

    @property
    def headline(self) -> str:
        placed = [standing for standing in self.sheet.ranking if standing.place]
        first = [standing.player.name for standing in placed if standing.place == 1]
        if not first or not self.sheet.partie.deals:
            return self.say(Text("No winner") if self.sheet.finished else Text("No leader yet"))
        if len(first) > 1:
            shared = Text("%(names)s share the win", names=first)
            return self.say(shared if self.sheet.finished else Text("%(names)s share the lead", names=first))
        if not self.sheet.finished:
            return self.say(Text("%(name)s leads", name=first[0]))
        if len(placed) == 1:
            return self.say(Text("%(name)s wins", name=first[0]))
        return self.say(Text("%(name)s wins by %(points)s", name=first[0], points=abs(placed[1].gap)))

    def why_unplaced(self, standing: Standing) -> str:
        if standing.place:
            return ""
        if self.sheet.partie.never_came(standing.player.id):
            return self.say(Text("did not play"))
        return self.say(Text("has left") if standing.player.left else Text("missed deals"))

    def ranked_name(self, standing: Standing) -> str:
        reason = self.why_unplaced(standing)
        return f"{standing.player.name} ({reason})" if reason else standing.player.name

    def itemised(self, score: Score, *, labelled: bool = True) -> str:
        """As in "27 + 25 römi"."""
        terms = [
            self._term(item, first=not index, labelled=labelled) for index, item in enumerate(score.items)
        ]
        return " ".join(terms) or "0"

    def _term(self, item: Item, *, first: bool, labelled: bool) -> str:
        amount = figure(item.points) if first else f"{'−' if item.points < 0 else '+'} {abs(item.points)}"
        label = _REASONS.get(item.reason) if labelled else None
        return f"{amount} {self.say(label)}" if label else amount

    def label(self, line: ExtraLine) -> str:
        if line.adjustment is None:
            return self.say(Text("Late start"))
        return line.adjustment.note or self.say(Text("Agreed points"))

    def remark(self, line: DealLine) -> str:
        deal = line.deal
        if deal.out is None:
            parts = [Text("Nobody went out")]
        else:
            parts = [Text("%(name)s went out", name=self.names[deal.out])]
        parts += [Text("römi")] * deal.romi + [Text("overruled")] * deal.overruled
        return ", ".join(map(self.say, parts))

    @property
    def table(self) -> list[list[Cell]]:
        """The sheet with figures as numbers: a head, a row for each line, the totals and the places."""
        rows: list[list[Cell]] = [[self.say(Text("Deal")), *self.names.values(), self.say(Text("Note"))]]
        for line in self.sheet.lines:
            if isinstance(line, DealLine):
                scores = (
                    score.points if score.items or line.deal.out == p else None
                    for p, score in line.scores.items()
                )
                rows.append([line.number, *scores, self.remark(line)])
            else:
                rows.append(
                    [None, *(line.points if p == line.player else None for p in self.names), self.label(line)]
                )
        standings = self.sheet.standings
        rows.append([self.say(Text("Total")), *(standing.total for standing in standings), None])
        rows.append([self.say(Text("Place")), *(standing.place for standing in standings), self.headline])
        return rows

    @property
    def itemised_table(self) -> list[list[Cell]]:
        """`table` without its last row, and with each score of several items spelled out."""
        rows = self.table[:-1]
        for row, line in zip(rows[1:], self.sheet.lines, strict=False):
            if isinstance(line, DealLine):
                for column, score in enumerate(line.scores.values(), 1):
                    if len(score.items) > 1:
                        row[column] = f"{self.itemised(score)} = {figure(score.points)}"
        return rows

    @property
    def running_totals(self) -> list[dict[int, int]]:
        """Before the first deal, and after each one with the agreed points that followed it."""
        series = [dict.fromkeys(self.names, 0)]
        for line in self.sheet.lines:
            if isinstance(line, DealLine):
                series.append(line.totals)
            series[-1] = line.totals
        return series

    @cached_property
    def settlement(self) -> Settlement | None:
        stakes = self.sheet.partie.stakes
        return settle(self.sheet, stakes) if stakes and self.sheet.winners else None

    @property
    def payments(self) -> list[str]:
        stakes = self.sheet.partie.stakes
        if not (self.settlement and stakes):
            return []
        return [
            self.say(
                Text(
                    "%(payer)s pays %(payee)s %(amount)s",
                    payer=self.names[payment.payer],
                    payee=self.names[payment.payee],
                    amount=" ".join((self.language.number(payment.amount), stakes.unit)).strip(),
                )
            )
            for payment in self.settlement.payments
        ]
