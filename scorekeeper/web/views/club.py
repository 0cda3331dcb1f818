"""A club: its history, standings, roster, settings and backup."""

from dataclasses import replace
from datetime import date

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.games import GAMES
from ...engine.names import name_key, tidy
from ...engine.problems import Code, refusal
from ...engine.sheet import replay
from ...engine.text import Text
from ...exports.club_file import write_club
from ...exports.result import Result
from ...exports.xlsx_file import write_club_xlsx
from ...store.records import Club
from .. import access, membership, visitor
from ..change_texts import changed_rules
from ..forms import ConfirmationForm, NameForm, StakesForm
from ..responses import XLSX, download
from ..services import services

blueprint = Blueprint("club", __name__, url_prefix="/c/<token:token>")

_PAGE = 20
#: Columns of the head-to-head table, which would else grow with the square of the roster.
_MOST_RIVALS = 12
_LAST_PAGE = 100_000


def _roster(club: Club) -> list[str]:
    return sorted(membership.roster(club), key=visitor.language().sort_key)


def _asked_game() -> str:
    return key if (key := request.args.get("game", "")) in GAMES else ""


def _to(endpoint: str, token: str) -> ResponseReturnValue:
    return redirect(url_for(endpoint, token=token), 303)


@blueprint.get("")
def history(token: str) -> str:
    club, page = access.club(token), max(1, min(request.args.get("page", 1, type=int), _LAST_PAGE))
    player, game, deleted = (
        tidy(request.args.get("player", "")),
        _asked_game(),
        bool(request.args.get("deleted")),
    )
    found = services().reports.history(
        club, player=player, game=game, deleted=deleted, limit=_PAGE + 1, offset=(page - 1) * _PAGE
    )
    return render_template(
        "club/history.html",
        club=club,
        parties=found[:_PAGE],
        page=page,
        more=len(found) > _PAGE,
        roster=_roster(club),
        asked={"player": player or None, "game": game or None, "deleted": 1 if deleted else None},
    )


@blueprint.get("/standings")
def standings(token: str) -> str:
    club, sort_key = access.club(token), visitor.language().sort_key
    first = request.args.get("from", date.min, type=date.fromisoformat)
    last = request.args.get("to", date.max, type=date.fromisoformat)
    tables = [
        replace(table, players=table.ranked(sort_key)[: membership.MOST_NAMED])
        for table in services().reports.standings(club, game=_asked_game(), first=first, last=last)
    ]
    return render_template("club/standings.html", club=club, tables=tables, most_rivals=_MOST_RIVALS)


@blueprint.route("/players", methods=["GET", "POST"])
def players(token: str) -> ResponseReturnValue:
    club, form = access.club(token), NameForm()
    roster, merges_with = _roster(club), None
    if form.is_submitted():
        with form.showing_refusals():
            others = {name_key(name): name for name in roster if name != form.was.data}
            namesake = others.get(name_key(form.name.data))
            asks_first = namesake is not None and form.confirmed.data != namesake
            services().clubs.rename_player(club, form.was.data, namesake or form.name.data, trial=asks_first)
            if not asks_first:
                return _to("club.players", token)
            merges_with = namesake
    return render_template(
        "club/players.html", club=club, form=form, roster=roster, merges_with=merges_with
    ), form.status


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(token: str) -> ResponseReturnValue:
    club = access.club(token)
    form = NameForm(name=club.settings.name)
    if form.is_submitted():
        with form.showing_refusals():
            services().clubs.change_settings(club, lambda old: replace(old, name=form.name.data))
            return _to("club.settings", token)
    return render_template(
        "club/settings.html", club=club, form=form, changed_rules=changed_rules
    ), form.status


@blueprint.route("/stakes", methods=["GET", "POST"])
def stakes(token: str) -> ResponseReturnValue:
    club = access.club(token)
    form = StakesForm.showing(club.settings.stakes)
    if form.is_submitted():
        with form.showing_refusals():
            services().clubs.change_settings(club, lambda old: replace(old, stakes=form.stakes()))
            return _to("club.settings", token)
    return render_template("club/stakes.html", club=club, form=form), form.status


@blueprint.post("/rule-sets/remove")
def remove_rule_set(token: str) -> ResponseReturnValue:
    services().clubs.change_settings(
        access.club(token), lambda old: old.without_rule_set(NameForm().name.data)
    )
    return _to("club.settings", token)


@blueprint.post("/replace")
def replace_link(token: str) -> ResponseReturnValue:
    new = visitor.secret_of_write()
    # Sent again after a lost reply, the form finds its work done and still leads to the new link.
    for club in services().clubs.find([token]):
        services().clubs.replace_link(club, new)
    services().clubs.open(new)
    visitor.remember("clubs", new, first=visitor.remembered("clubs")[:1] == [token])
    return redirect(url_for("club.settings", token=new, link=1), 303)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete(token: str) -> ResponseReturnValue:
    club, form = access.club(token), ConfirmationForm()
    if form.is_submitted():
        with form.showing_refusals():
            if form.confirmed.data != "true":
                raise refusal(
                    Code.CONTRADICTION, Text("Switch on “Yes, delete everything” to delete the club.")
                )
            services().clubs.delete(club)
            return redirect(url_for("start.page"), 303)
    return render_template("club/delete.html", club=club, form=form), form.status


@blueprint.get("/backup.jsonl")
def backup(token: str) -> Response:
    club = access.club(token)
    lines = write_club(club.settings, services().clubs.parties(club))
    return download(lines, "application/jsonl", f"club-{visitor.now():%Y-%m-%d}.jsonl")


@blueprint.get("/results.xlsx")
def results(token: str) -> Response:
    language = visitor.language()
    every = (Result(replay(partie), language) for partie in services().clubs.parties(access.club(token)))
    return download(write_club_xlsx(every, language), XLSX, f"club-{visitor.now():%Y-%m-%d}.xlsx")
