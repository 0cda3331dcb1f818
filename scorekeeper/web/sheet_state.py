"""What the sheet's scripts are told about a partie."""

from collections.abc import Iterable
from typing import Any

from ..engine.cards import Card, Rank
from ..engine.deals import Deal
from ..engine.partie import Partie
from ..engine.problems import Code, Problem
from ..engine.rules import Rules
from ..engine.slips import check_entered
from ..exports.partie_file import entry_as_json
from ..exports.result import Result
from ..store.records import LiveState, Opened
from ..translations import Language
from .assets import BUILD

_MISSING = (Code.MISSING_HAND, Code.MISSING_TABLE)


def entity_tag(version: int, language: Language) -> str:
    return f'W/"{version}-{language.code}-{BUILD}"'


def sheet_state(opened: Opened, result: Result) -> dict[str, Any]:
    partie, rules, last = opened.partie, opened.partie.rules, opened.last_change
    deals = []
    for line in result.sheet.deal_lines:
        sums = {
            player: result.itemised(score) for player, score in line.scores.items() if len(score.items) > 1
        }
        deals.append({**deal_as_json(line.deal), "sums": sums, "overruled": line.deal.overruled})
    return {
        "id": opened.id,
        "tag": entity_tag(opened.version, result.language),
        "build": BUILD,
        "language": result.language.code,
        "next": bool(opened.next_token),
        "deleted": opened.deleted,
        "calledOff": opened.deleted and not partie.deals,
        "mayScore": opened.may_score and not opened.deleted,
        "finished": result.sheet.finished,
        "players": [
            {
                "id": player.id,
                "name": player.name,
                "left": player.left,
                "startsLate": player.start is not None,
            }
            for player in partie.players
        ],
        "seats": opened.live.seats if opened.may_score else {},
        "rules": {
            "pack": rules.pack,
            "deals": rules.end.deals,
            "values": {rank.code: rules.value(Card(rank)) for rank in Rank},
            "tableScores": rules.table_scores,
            "lowAce": rules.low_ace_difference,
            "unopenedPenalty": rules.unopened_penalty,
            "discards": rules.discards,
            "strictClosing": rules.strict_closing,
        },
        "deals": deals,
        "open": _open_deal(opened.live, partie, result.language),
        "lastChange": last and {"number": last.number, "deal": last.subject.get("id")},
    }


def deal_as_json(deal: Deal) -> dict[str, Any]:
    entries = {player: entry_as_json(entry) for player, entry in deal.entries.items()}
    return {"id": deal.id, "out": deal.out, "romi": deal.romi, "entries": entries}


def problems_as_json(problems: Iterable[Problem], rules: Rules, language: Language) -> list[dict[str, Any]]:
    return [
        {
            "text": language.say(problem.text, rules.pack),
            "code": problem.code,
            "players": problem.players,
            "part": problem.part,
            "cards": [str(card) for card in problem.cards],
            "mayOverrule": problem.may_be_overruled,
            "isMissing": problem.code in _MISSING,
        }
        for problem in problems
    ]


def _open_deal(live: LiveState, partie: Partie, language: Language) -> dict[str, Any] | None:
    if (deal := live.open_deal) is None:
        return None
    found = live.overruling.leaves(check_entered(deal, partie), deal)
    problems = (problem for problem in found if problem.code not in _MISSING)
    return {**deal_as_json(deal), "problems": problems_as_json(problems, partie.rules, language)}
