"""The change log, with undo."""

from datetime import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...store.rows import MAX_CHANGES
from .. import access, visitor
from ..change_texts import change_details, change_title, undoing_title
from ..services import services

blueprint = Blueprint("log", __name__, url_prefix="/p/<token:token>")

_PAGE = 40


@blueprint.get("/log")
def page(token: str) -> str:
    opened, language, zone = access.watched(token), visitor.language(), visitor.zone()
    before = max(0, min(request.args.get("before", MAX_CHANGES + 1, type=int), MAX_CHANGES + 1))
    entries = [
        (
            change,
            change_title(change, language),
            undoing_title(change, language),
            list(change_details(change, language)),
            language.moment(datetime.fromtimestamp(change.at).astimezone(zone)),
        )
        for change in services().parties.changes(token, before=before, limit=_PAGE)
    ]
    return render_template("partie/log.html", opened=opened, entries=entries)


@blueprint.post("/undo/<int(max=1000000):number>")
def undo(token: str, number: int) -> ResponseReturnValue:
    services().parties.undo(token, visitor.write(), number)
    return {} if request.is_json else access.to_sheet(token)
