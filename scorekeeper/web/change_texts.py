"""Says what a change in the log did."""

from collections.abc import Iterator
from dataclasses import replace

from ..engine.rules import End, Rules
from ..engine.scoring import score_deal
from ..engine.text import Plural, Text
from ..exports.result import figure
from ..store.records import Change, Kind
from ..translations import Language
from ..translations.rule_names import named_rules

_TITLES = {
    Kind.STARTED: Text("The partie was started"),
    Kind.IMPORTED: Text("Imported from a file"),
    Kind.DEAL_RECORDED: Text("Deal %(number)s recorded"),
    Kind.DEAL_INSERTED: Text("A forgotten deal put in as deal %(number)s"),
    Kind.DEAL_CORRECTED: Text("Deal %(number)s corrected"),
    Kind.DEAL_DELETED: Text("Deal %(number)s deleted"),
    Kind.PLAYER_ADDED: Text("%(name)s joined"),
    Kind.PLAYER_RENAMED: Text("%(old)s is now called %(name)s"),
    Kind.PLAYER_MOVED: Text("%(name)s changed seats"),
    Kind.PLAYER_CHANGED: Text("Several changes for %(name)s"),
    Kind.PLAYER_LEFT: Text("%(name)s left"),
    Kind.PLAYER_RETURNED: Text("%(name)s came back"),
    Kind.DEALER_SET: Text("%(name)s was made the dealer"),
    Kind.ADJUSTED: Text("Agreed points for %(name)s: %(points)s"),
    Kind.ADJUSTMENT_REMOVED: Text("Agreed points for %(name)s taken back"),
    Kind.RULES_CHANGED: Text("The rules were changed"),
    Kind.PLAYED_ON: Text("The table played on"),
    Kind.START_CHANGED: Text("The late start of %(name)s was changed"),
    Kind.STAKES_CHANGED: Text("The stakes were changed"),
    Kind.ENDED: Text("The partie was ended"),
    Kind.ENDED_EARLY: Text("The partie was ended early"),
    Kind.REOPENED: Text("The partie was opened again"),
    Kind.DELETED: Text("The partie was deleted"),
    Kind.RESTORED: Text("The partie was brought back"),
    Kind.LINK_REPLACED: Text("A link was replaced"),
    Kind.UNDONE: Text("Change %(change)s was undone"),
}


def change_title(change: Change, language: Language) -> str:
    if "undoes" in change.subject:
        return language.say(_undone(change))
    return language.say(_redone(change) if "redoes" in change.subject else _title(change))


def change_summary(change: Change, language: Language) -> str:
    """Two corrections of one deal differ only in what they did."""
    details = change_details(change, language) if change.kind is Kind.DEAL_CORRECTED else ()
    return " · ".join([change_title(change, language), *(detail for detail in details if "→" in detail)])


def undoing_title(change: Change, language: Language) -> str:
    """What it does to undo this change, which may be an undo itself."""
    return language.say(_redone(change) if "undoes" in change.subject else _undone(change))


def _undone(change: Change) -> Text:
    return Text("Undone: %(change)s", change=_title(change))


def _redone(change: Change) -> Text:
    return Text("Done again: %(change)s", change=_title(change))


def _title(change: Change) -> Text:
    """For an undo, that of the change which it is about."""
    kind = change.subject.get("undoes") or change.subject.get("redoes") or change.kind
    return Text(_TITLES[Kind(str(kind))].template, **change.subject)


def change_details(change: Change, language: Language) -> Iterator[str]:
    """The scores or rules, before and after."""
    if not change.difference:
        return
    before, after = change.difference.before, change.difference.after
    if change.kind in (Kind.DEAL_RECORDED, Kind.DEAL_INSERTED, Kind.DEAL_CORRECTED, Kind.DEAL_DELETED):
        versions = [score_deal(deal, p.player_ids, p.rules) for p in (before, after) for deal in p.deals]
        deals = before.deals + after.deals
        for player in (p for p in after.players if not all(deal.entry(p.id).was_away for deal in deals)):
            points = dict.fromkeys(figure(scores[player.id].points) for scores in versions)
            yield f"{player.name} {' → '.join(points)}"
    yield from changed_rules(before.rules, after.rules, language)
    if note := change.subject.get("note"):
        yield str(note)


def changed_rules(before: Rules, after: Rules, language: Language) -> Iterator[str]:
    if before.end != after.end:
        old_end, new_end = (_said_end(rules.end, language) for rules in (before, after))
        yield language.say(Text("The end: %(old)s → %(new)s", old=old_end, new=new_end))
    if (before := replace(before, end=after.end)) != after:
        for old, new in zip(named_rules(before, language), named_rules(after, language), strict=True):
            if old != new:
                yield f"{old[0]}: {old[1]} → {new[1]}"


def _said_end(end: End, language: Language) -> str:
    parts: list[Text] = [Plural("%(num)s deal", "%(num)s deals", end.deals)] if end.deals else []
    parts += [Text("%(score)s points", score=figure(end.score))] if end.score else []
    return ", ".join(map(language.say, parts))
