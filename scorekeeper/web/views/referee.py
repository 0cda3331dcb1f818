"""The referee and the arranger, under a game's rules or a partie's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from flask import Blueprint, render_template

from ...engine.arrange import Fewest, arrange
from ...engine.cards import Cards, flatten, write_cards
from ...engine.dictation import as_meant
from ...engine.problems import RefusedError
from ...engine.referee import CardReader, Verdict, describe_meld, judge_arrangement, judge_swap, judge_turn
from ...engine.rules import Rules
from ...engine.text import Text
from ...engine.turns import Turn, barred_faces
from .. import access, visitor
from ..guards import Rate, spend
from ..sheet_state import problems_as_json

blueprint = Blueprint("referee", __name__)


@dataclass
class _Question:
    about: Literal["meld", "fit", "opening", "close", "swap", "robbery", "sort", "read"]
    melds: str = ""
    cards: str = ""
    table: str = ""
    after: str = ""
    fewest: Fewest = Fewest.POINTS


@blueprint.get("/referee")
def of_game() -> str:
    game = access.asked_game()
    return render_template("referee.html", game=game.key, rules=game.rules, opened=None)


@blueprint.get("/p/<token:token>/referee")
def of_partie(token: str) -> str:
    opened = access.watched(token)
    return render_template("referee.html", game=opened.partie.game, rules=opened.partie.rules, opened=opened)


@blueprint.post("/referee")
def ask_of_game() -> dict[str, Any]:
    return _answer(access.asked_game().rules)


@blueprint.post("/p/<token:token>/referee")
def ask_of_partie(token: str) -> dict[str, Any]:
    return _answer(access.watched(token).partie.rules)


def _answer(rules: Rules) -> dict[str, Any]:
    question, read = access.json_body(_Question), CardReader()
    melds, cards = read.melds(question.melds), read.cards(question.cards)
    table, after = read.melds(question.table), read.melds(question.after)
    if read.problems or question.about == "read":
        meant = (meld for said in melds for meld in as_meant(said, rules))
        return _reply(Verdict(tuple(read.problems)), rules, meant)
    if question.about == "sort":
        return _sorted(cards, flatten(table), question.fewest, rules)
    if question.about == "swap":
        return _reply(judge_swap(cards, table, rules), rules)
    turn = {
        "meld": Turn(melds, table),
        "opening": Turn(melds, first=True),
        "fit": Turn(table=table, layoffs=cards),
        "close": Turn(table=table, close=cards),
        "robbery": Turn(table=table, after=after),
    }[question.about]
    verdict = judge_turn(turn, rules)
    if question.about != "meld":
        return _reply(verdict, rules)
    # Each meld gets its own answer, also while another is at fault.
    faulty, barred = {problem.part for problem in verdict.problems}, barred_faces(table, rules)
    described = {
        part: visitor.language().say(describe_meld(meld, rules, barred), rules.pack)
        for index, meld in enumerate(melds)
        if (part := f"melds.{index}") not in faulty
    }
    return _reply(Verdict(verdict.problems), rules) | {"described": described}


def _sorted(hand: Cards, table: Cards, fewest: Fewest, rules: Rules) -> dict[str, Any]:
    spend(Rate.ARRANGER)
    try:
        best = arrange(hand, rules, table=table, fewest=fewest)
    except RefusedError as error:
        return _reply(Verdict(error.problems), rules)
    if table and hand and len(best.left) == len(hand):
        return _reply(Verdict(remarks=(Text("None of these cards can be laid."),)), rules, left=best.left)
    verdict = judge_arrangement(best.melds, best.left, rules, robs=bool(table))
    return _reply(verdict, rules, best.melds, best.left)


def _reply(verdict: Verdict, rules: Rules, melds: Iterable[Cards] = (), left: Cards = ()) -> dict[str, Any]:
    say = visitor.language().say
    return {
        "problems": problems_as_json(verdict.problems, rules, visitor.language()),
        "reasons": [say(reason, rules.pack) for reason in verdict.reasons],
        "remarks": [say(remark, rules.pack) for remark in verdict.remarks],
        "described": {},
        "melds": [*map(write_cards, melds)],
        "left": write_cards(left),
    }
