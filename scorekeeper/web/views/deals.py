"""What the deal entry asks of the server."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import floor
from statistics import mean
from typing import Any

from flask import Blueprint, abort, render_template

from ...engine import edits
from ...engine.deal_checks import check_size
from ...engine.deals import Deal, cards_of
from ...engine.history import same_deal
from ...engine.layoffs import place
from ...engine.melds import MIN_MELD, check_meld
from ...engine.merge import Status, Submission, waiting_for
from ...engine.partie import Partie
from ...engine.problems import refuse_if_any
from ...engine.referee import describe_meld
from ...engine.rules import Rules
from ...engine.scoring import Reason, score_deal
from ...engine.sheet import replay
from ...engine.slips import check_entered
from ...engine.text import Text
from ...exports.result import Result
from ...store.records import Edit, Kind
from .. import access, visitor
from ..services import services
from ..sheet_state import deal_as_json, problems_as_json
from ..staleness import changed_meanwhile

blueprint = Blueprint("deals", __name__, url_prefix="/p/<token:token>")

_LONGEST_ID = 64


@blueprint.post("/deal")
def submit(token: str) -> dict[str, Any]:
    sent = access.json_body(Submission)
    if not 0 < len(sent.deal.id) <= _LONGEST_ID:
        abort(400)
    deal = replace(sent.deal, dealer=None, at=visitor.now())
    receipt = services().parties.submit(token, visitor.write(), replace(sent, deal=deal))
    partie, language = receipt.partie, visitor.language()
    reply: dict[str, Any] = {
        "status": receipt.status,
        "id": receipt.deal.id,
        "shared": receipt.shared,
        "problems": problems_as_json(receipt.problems, partie.rules, language),
    }
    if receipt.status is Status.CONFLICT and receipt.theirs:
        versions = [
            (d, score_deal(d, partie.player_ids, partie.rules)) for d in (receipt.theirs, receipt.deal)
        ]
        reply["theirs"] = deal_as_json(receipt.theirs)
        reply["recorded"] = partie.index_of(receipt.theirs.id) is not None
        reply["html"] = render_template(
            "sheet/conflict.html", versions=versions, result=Result(replay(partie), language)
        )
    return reply


@blueprint.post("/deal/delete")
def delete(token: str) -> dict[str, int]:
    seen = access.json_body(Deal)

    def without(partie: Partie) -> Edit:
        if (index := partie.index_of(seen.id)) is None:
            return Edit(partie, Kind.DEAL_DELETED)
        stored = partie.deals[index]
        if not same_deal(stored, replace(stored, out=seen.out, romi=seen.romi, entries=seen.entries)):
            raise changed_meanwhile()
        return Edit(edits.delete_deal(partie, seen.id), Kind.DEAL_DELETED, {"number": index + 1})

    return {"change": access.edit(token, without) or 0}


@dataclass
class _Closing:
    id: str
    seen: tuple[int, ...] = ()


@blueprint.post("/deal/close")
def close(token: str) -> dict[str, str]:
    """Drops the open deal."""
    closing = access.json_body(_Closing)
    services().parties.close_open_deal(token, closing.id, closing.seen)
    return {}


@blueprint.post("/deal/verdicts")
def verdicts(token: str) -> dict[str, Any]:
    """A verdict on each meld and lay-off entered so far, each table's worth, and the average score.

    Of an overruled deal, also the rules that it breaks.
    """
    partie, deal = access.watched(token).partie, access.json_body(Deal)
    refuse_if_any(check_size(deal))
    rules, say = partie.rules, visitor.language().say
    scores = score_deal(deal, partie.player_ids, rules)
    others = [scores[p].points for p, entry in deal.entries.items() if entry.played and p in scores]
    problems = check_entered(deal, partie) if deal.overruled else []
    return {
        "overruled": problems_as_json((p for p in problems if p.may_be_overruled), rules, visitor.language()),
        "verdicts": {
            f"{player}:{part}": {"legal": legal, "text": " ".join(say(text, rules.pack) for text in texts)}
            for player, part, legal, texts in _verdicts(deal, rules)
        },
        "tables": {player: score.of(Reason.TABLE) for player, score in scores.items()},
        "average": None if waiting_for(deal, partie) or not others else floor(mean(others) + 0.5),
    }


def _verdicts(deal: Deal, rules: Rules) -> Iterator[tuple[int, str, bool | None, list[Text]]]:
    table = [meld for entry in deal.entries.values() for meld in entry.meld_cards]
    laid_off = tuple(card for entry in deal.entries.values() for card in cards_of(entry.layoffs))
    unplaced = place(laid_off, table, rules).unplaced
    for player, entry in deal.entries.items():
        for index, cards in enumerate(map(cards_of, entry.melds)):
            faults = [problem.text for problem in check_meld(cards, rules)]
            # Too few cards are no fault while more may follow.
            legal = None if len(cards) < MIN_MELD else not faults
            yield player, f"melds.{index}", legal, faults or [describe_meld(cards, rules)]
        if strays := tuple(card for card in cards_of(entry.layoffs) if card in unplaced):
            yield player, "layoffs", None, [Text("None of the melds entered takes %(cards)s.", cards=strays)]
        elif entry.layoffs:
            yield player, "layoffs", True, [Text("It fits the table.")]


@dataclass
class _Seat:
    phone: str
    player: int | None


@blueprint.post("/seat")
def seat(token: str) -> dict[str, str]:
    taken = access.json_body(_Seat)
    services().parties.take_seat(token, taken.phone[:_LONGEST_ID], taken.player)
    return {}
