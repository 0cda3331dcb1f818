"""The rule page, and changing the rules or the end in mid-partie."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine import edits
from ...engine.cards import Card, Rank
from ...engine.club import RuleSet
from ...engine.games import GAMES, Game
from ...engine.limits import MAX_DEALS
from ...engine.partie import Partie, check_setup
from ...engine.problems import refuse_if_any
from ...engine.rules import End, Rules
from ...engine.sheet import replay
from ...exports.result import Result
from ...store.records import Edit, Kind, Opened
from .. import access, membership, rule_page, visitor
from ..change_texts import changed_rules
from ..forms import ChangeRulesForm, rule_fields
from ..services import services
from ..staleness import changed_meanwhile, fingerprint

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def of_game() -> str:
    game = access.asked_game()
    return _page(game, game.rules, None)


@blueprint.get("/p/<token:token>/rules")
def of_partie(token: str) -> str:
    opened = access.watched(token)
    return _page(GAMES[opened.partie.game], opened.partie.rules, opened)


def _page(game: Game, rules: Rules, opened: Opened | None) -> str:
    sections, examples = rule_page.sections(game, rules), rule_page.examples(rules)
    return render_template(
        "rules.html",
        game=game,
        rules=rules,
        sections=sections,
        examples=examples,
        examples_follow=rule_page.MELDS,
        opened=opened,
    )


@blueprint.route("/p/<token:token>/rules/change", methods=["GET", "POST"])
def change(token: str) -> ResponseReturnValue:
    """Nothing is changed until its effect has been shown."""
    opened, club = access.scored(token), membership.club_of(token)
    partie, playing_on = opened.partie, "play-on" in request.args
    rules = _extended(partie) if playing_on else partie.rules
    form = ChangeRulesForm(based_on=fingerprint(partie.rules), **rule_fields(rules))
    after = None
    with form.showing_refusals(partie.names):
        if form.is_submitted():
            rules = form.rules(partie.rules)
        if form.is_submitted() or playing_on:
            after = _changed(partie, rules, form)
            if form.previewed.data and (
                form.previewed.data == fingerprint(after) or _only_goes_on(partie, after)
            ):
                if club and form.keep_as.data:
                    kept = RuleSet(form.keep_as.data, partie.game, rules)
                    services().clubs.change_settings(club, lambda settings: settings.with_rule_set(kept))
                kind = (
                    Kind.PLAYED_ON if replay(partie).finished > replay(after).finished else Kind.RULES_CHANGED
                )
                access.edit(token, lambda current: Edit(_changed(current, rules, form), kind))
                return access.to_sheet(token)
    language = visitor.language()
    return render_template(
        "partie/change_rules.html",
        opened=opened,
        form=form,
        may_keep=bool(club),
        based_on=fingerprint(partie.rules),
        previewed=fingerprint(after) if after else "",
        before=Result(replay(partie), language),
        after=after and Result(replay(after), language),
        changed_rules=changed_rules(partie.rules, rules, language),
        has_stale_totals=after and _card_values(partie.rules) != _card_values(rules) and _has_totals(partie),
        newly_overruled=after
        and sum(new.overruled > old.overruled for old, new in zip(partie.deals, after.deals, strict=True)),
    ), form.status


def _changed(partie: Partie, rules: Rules, form: ChangeRulesForm) -> Partie:
    if form.based_on.data != fingerprint(partie.rules) and rules != partie.rules:
        raise changed_meanwhile()
    changed = edits.change_rules(partie, rules)
    refuse_if_any(check_setup(changed))
    return changed


def _card_values(rules: Rules) -> tuple[int, ...]:
    return (rules.low_ace_difference, *(rules.value(Card(rank)) for rank in Rank))


def _has_totals(partie: Partie) -> bool:
    entries = (entry for deal in partie.deals for entry in deal.entries.values())
    return any(value and isinstance(value, int) for entry in entries for value in (entry.hand, entry.table))


def _only_goes_on(before: Partie, after: Partie) -> bool:
    """Another end that is still ahead has no effect to show."""
    return replace(after.rules, end=before.rules.end) == before.rules and not replay(after).finished


def _extended(partie: Partie) -> Rules:
    """An end that lets a finished partie go on: a deal for each player, or the next round hundred."""
    end = partie.rules.end
    deals = end.deals and min(MAX_DEALS, max(end.deals, len(partie.deals) + len(partie.present)))
    score = end.score
    if score:
        sign = 1 if score > 0 else -1
        furthest = max(sign * standing.total for standing in replay(partie).standings)
        score = sign * max(abs(score), (furthest + 149) // 100 * 100)
    return replace(partie.rules, end=End(deals, score))
