"""Workbooks: one for a partie, and one for all the results of a club."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from ..engine.cards import flatten
from ..engine.deals import cards_of
from ..engine.scoring import Reason
from ..engine.sheet import DealLine, Ending
from ..engine.text import Text
from ..translations import Language
from ..translations.rule_names import named_rules
from .chart import COLOURS
from .lettering import width_of
from .result import Cell, Result

_DASHES = (
    "solid",
    "dash",
    "round_dot",
    "dash_dot",
    "long_dash",
    "square_dot",
    "long_dash_dot",
    "long_dash_dot_dot",
)
_A4 = 9
_LEFT = {"align": "left", "indent": 1, "valign": "top"}
_RIGHT = {"align": "right", "valign": "top"}
_WRAPPED = _LEFT | {"text_wrap": True}
# The default font has no suit signs, and some programs then print none.
_CARDS = _WRAPPED | {"font_name": "Arial", "font_size": 10}


class _Column(NamedTuple):
    head: Text | str
    #: In letters. A longer head widens it.
    width: int = 8
    style: Mapping[str, object] = _RIGHT


_DEAL, _NOTE = _Column(Text("Deal")), _Column(Text("Note"), 36, _LEFT)
_DEAL_COLUMNS = (
    _DEAL,
    _Column(Text("Player"), 18, _LEFT),
    _Column(Text("Hand"), 26, _CARDS),
    _Column(Text("On the table"), 40, _CARDS),
    _Column(Text("Table points")),
    _Column(Text("Penalty")),
    _Column(Text("Bonus")),
    _Column(Text("Agreed points")),
    _Column(Text("Score")),
    _Column(Text("Running total")),
    _NOTE,
)
_CLUB_COLUMNS = (
    _Column(Text("Partie")),
    _Column(Text("Date"), 12),
    _Column(Text("Game"), 20, _LEFT),
    _Column(Text("Deals")),
    _Column(Text("Player"), 22, _LEFT),
    _Column(Text("Total")),
    _Column(Text("Place")),
    _Column(Text("Went out")),
    _Column(Text("Römis")),
    _NOTE._replace(width=22),
)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> Any:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file as markup. In pieces, it is escaped.
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    return sheet.write_string(row, column, text, style)


class _Book:
    def __init__(self, output: io.BytesIO, language: Language, **options: bool) -> None:
        self.workbook = Workbook(output, {"default_date_format": "yyyy-mm-dd", **options})
        self.language = language

    def add_sheet(self, name: Text, columns: Sequence[_Column], rows: Iterable[Sequence[Cell | date]]) -> Any:
        sheet = self.workbook.add_worksheet(self.language.say(name))
        # Left to itself, `write` takes some texts for formulas or links.
        sheet.add_write_handler(str, _write_text)
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        for index, column in enumerate(columns):
            head = column.head if isinstance(column.head, str) else self.language.say(column.head)
            width = max(column.width, round(2 * width_of(head)) + 1)
            sheet.set_column(index, index, width, self.style(column.style))
            sheet.write(0, index, head, self.style(column.style, bold=True, bottom=1))
        for index, row in enumerate(rows, 1):
            sheet.write_row(index, 0, row)
        return sheet

    def style(self, base: Mapping[str, object], **more: object) -> Any:
        return self.workbook.add_format({**base, **more})


def write_xlsx(result: Result) -> bytes:
    output = io.BytesIO()
    book = _Book(output, result.language, in_memory=True)
    _add_scores(book, result)
    book.add_sheet(Text("Deals"), _DEAL_COLUMNS, _deal_rows(result))
    rule_columns = [_Column(Text("Game"), 70, _WRAPPED), _Column(result.title, 48, _WRAPPED)]
    book.add_sheet(Text("Rules"), rule_columns, named_rules(result.sheet.partie.rules, result.language))
    _add_chart(book, result)
    book.workbook.close()
    return output.getvalue()


def _add_scores(book: _Book, result: Result) -> None:
    _, *rows = result.table
    columns = [_DEAL._replace(width=12), *map(_Column, result.names.values()), _NOTE]
    sheet = book.add_sheet(Text("Sheet"), columns, rows)
    sheet.write_row(len(rows) - 1, 0, rows[-2], book.style(_RIGHT, bold=True, top=1))
    remarks = [f"{result.title} · {result.caption}", *result.payments]
    sheet.write_column(len(rows) + 2, 0, remarks, book.style(_LEFT))


def _deal_rows(result: Result) -> Iterator[list[Cell]]:
    for line in result.sheet.lines:
        if not isinstance(line, DealLine):
            figures = [line.points, line.points, line.totals[line.player]]
            yield [None, result.names[line.player], None, None, 0, 0, 0, *figures, result.label(line)]
            continue
        for player, score in line.scores.items():
            if (entry := line.deal.entry(player)).was_away:
                continue
            groups = (*entry.meld_cards, cards_of(entry.layoffs), cards_of(entry.table))
            hand, *laid = (
                result.language.cards(g, result.sheet.partie.rules.pack)
                for g in (cards_of(entry.hand), *groups)
            )
            note = result.remark(line) if line.deal.out in (player, None) else None
            yield [
                line.number,
                result.names[player],
                hand or None,
                " / ".join(filter(None, laid)) if flatten(groups) else None,
                score.of(Reason.TABLE),
                score.of(Reason.HAND, Reason.UNOPENED),
                score.of(Reason.ROMI, Reason.DOUBLED, Reason.OUT),
                score.of(Reason.AGREED),
                score.points,
                line.totals[player],
                note if entry.played else result.say(Text("sat out")),
            ]


def _add_chart(book: _Book, result: Result) -> None:
    names = result.names
    rows = [[number, *totals.values()] for number, totals in enumerate(result.running_totals)]
    sheet = book.add_sheet(Text("Chart"), [_DEAL, *map(_Column, names.values())], rows)
    name, chart = sheet.name, book.workbook.add_chart({"type": "line"})
    for column, player in enumerate(names, 1):
        chart.add_series(
            {
                "name": [name, 0, column],
                "categories": [name, 1, 0, len(rows), 0],
                "values": [name, 1, column, len(rows), column],
                "line": {"color": COLOURS[player % 8], "dash_type": _DASHES[player % 8], "width": 2},
            }
        )
    chart.set_title({"name": result.say(Text("Running total"))})
    chart.set_x_axis({"name": result.say(Text("Deal")), "position_axis": "on_tick", "label_position": "low"})
    chart.set_y_axis({"major_gridlines": {"visible": True, "line": {"color": "#dddddd"}}})
    chart.set_size({"width": 720, "height": 400})
    sheet.insert_chart(1, len(names) + 2, chart)


def write_club_xlsx(results: Iterable[Result], language: Language) -> bytes:
    """A row for each player in each partie."""
    output = io.BytesIO()
    book = _Book(output, language, constant_memory=True)
    book.add_sheet(Text("Results"), _CLUB_COLUMNS, _club_rows(results))
    book.workbook.close()
    return output.getvalue()


def _club_rows(results: Iterable[Result]) -> Iterator[list[Cell | date]]:
    notes = {None: Text("running"), Ending.EARLY: Text("ended early")}
    for number, result in enumerate(results, 1):
        partie, note = result.sheet.partie, notes.get(result.sheet.ending)
        shared: list[Cell | date] = [
            number,
            partie.started and partie.started.date(),
            result.title,
            len(partie.deals),
        ]
        for standing in result.sheet.ranking:
            outs = [deal.romi for deal in partie.deals if deal.out == standing.player.id]
            figures = [standing.total, standing.place, len(outs), sum(outs)]
            yield [*shared, standing.player.name, *figures, result.say(note) if note else None]
