"""The sets of rules that the start page offers: the games, the club's own, and those last played."""

from dataclasses import replace

from ..engine.club import RuleSet
from ..engine.games import CLASSIC, GAMES
from ..engine.text import Text
from ..store.records import Club
from ..store.reports import Listed
from . import access, visitor
from .change_texts import changed_rules
from .forms import rule_fields
from .services import services

_LAST = "last:"


def offered(club: Club | None, parties: list[Listed]) -> tuple[dict[str, RuleSet], str]:
    """The presets by key, and the key of the one that the latest of these parties was played by."""
    say = visitor.language().say
    presets = {key: RuleSet(say(game.name), key, game.rules) for key, game in GAMES.items()}
    presets |= {f"own:{own.name}": own for own in (club.settings.rule_sets if club else ())}
    if not parties:
        return presets, CLASSIC.key
    last = _as_agreed(max(parties, key=lambda partie: partie.started))
    for key, preset in reversed(presets.items()):
        if (preset.game, preset.rules) == (last.game, last.rules):
            return presets, key
    return {_LAST + last.game: last} | presets, _LAST + last.game


def chosen(presets: dict[str, RuleSet], key: str) -> RuleSet | None:
    """Another partie may have become the last since the form was shown, but the form holds every rule."""
    return presets.get(key) or presets.get(key.removeprefix(_LAST))


def _as_agreed(listed: Listed) -> RuleSet:
    rules = access.watched(listed.token).partie.rules
    end = services().parties.end_first_agreed(listed.token) or rules.end
    name = visitor.language().say(Text("%(game)s, as last time", game=GAMES[listed.game].name))
    return RuleSet(name, listed.game, replace(rules, end=end))


def facts(preset: RuleSet) -> dict[str, object]:
    """What the page's script needs to show a preset."""
    game, language = GAMES[preset.game], visitor.language()
    changes = [*changed_rules(game.rules, preset.rules, language)]
    summary = " · ".join([language.say(game.name), *changes]) if changes else language.say(game.summary)
    return {"game": preset.game, "summary": summary, "fields": rule_fields(preset.rules)}
