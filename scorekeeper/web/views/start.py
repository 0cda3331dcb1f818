"""The start page: resume a partie, or start one."""

from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine.club import RuleSet
from ...engine.house_rules import read_whole_number, with_rules
from ...engine.names import find_name, name_key
from ...engine.notation import read_cards
from ...engine.partie import Partie, check_setup, lowest_draws, seat
from ...engine.problems import Code, refusal, refuse_if_any
from ...engine.rules import Rules
from ...engine.text import Text
from ...store.records import new_token
from .. import access, membership, presets, visitor
from ..forms import StartForm, rule_fields
from ..guards import Rate, spend
from ..services import services

blueprint = Blueprint("start", __name__)

_MOST_LISTED = 8
_MOST_SUGGESTED = 16


@blueprint.route("/", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    clubs = membership.clubs()
    club = clubs[0] if clubs else None
    if club and club.id == request.args.get("club"):
        visitor.remember("clubs", club.token)
    roster, links = membership.roster(club), visitor.remembered("parties")
    parties = services().reports.known(links, clubs, _MOST_LISTED) if links or clubs else []
    offered, latest = presets.offered(club, parties)
    game = request.values.get("game", latest)
    preset = presets.chosen(offered, game)
    form = StartForm(game=game if preset else latest, **rule_fields((preset or offered[latest]).rules))
    if form.is_submitted():
        with form.showing_refusals():
            if preset is None:
                raise refusal(Code.BAD_RULE, Text("That set of rules is no longer kept. Choose a game."))
            return access.to_sheet(_start(form, preset, roster))
        if preset and game not in offered:
            form.game.data = preset.game
    return render_template(
        "start.html",
        form=form,
        presets=offered,
        preset_facts={key: presets.facts(preset) for key, preset in offered.items()},
        roster=sorted(roster[:_MOST_SUGGESTED], key=visitor.language().sort_key),
        parties=parties,
        clubs=clubs,
    ), form.status


def _start(form: StartForm, preset: RuleSet, roster: list[str]) -> str:
    rows = [row for row, name in enumerate(form.names.data) if name]
    dealer_row = read_whole_number(form.first_dealer.data)
    players = seat(as_in_roster([form.names.data[row] for row in rows], roster))
    first_dealer = rows.index(dealer_row) if dealer_row in rows else 0
    partie = Partie(
        new_token(), preset.game, form.rules(preset.rules), players, first_dealer, started=visitor.now()
    )
    refuse_if_any(problem for problem in check_setup(partie) if problem.code is not Code.UNKNOWN_PLAYER)
    spend(Rate.NEW_PARTIES)
    club = membership.own_club()
    if form.keep_as.data:
        kept = RuleSet(form.keep_as.data, partie.game, partie.rules)
        services().clubs.change_settings(club, lambda settings: settings.with_rule_set(kept))
    return services().clubs.start(club, replace(partie, stakes=club.settings.stakes), visitor.write())


def as_in_roster(names: list[str], roster: list[str]) -> list[str]:
    """Known players keep their spelling, unless that would make one of two who sit here."""
    known = [find_name(name, roster) or name for name in names]
    return known if len({name_key(name) for name in known}) == len(known) else names


@dataclass
class _Draw:
    cards: str
    #: The values of the form that bear on what a card is worth.
    rules: dict[str, str]


@blueprint.post("/draw")
def draw() -> dict[str, list[int]]:
    """Who drew the lowest card."""
    drawn = access.json_body(_Draw)
    return {"lowest": lowest_draws(read_cards(drawn.cards).cards, with_rules(Rules(), drawn.rules))}
