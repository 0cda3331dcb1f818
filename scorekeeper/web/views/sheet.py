"""The score sheet. Open phones poll this same page."""

import gzip

from flask import Blueprint, Response, render_template, request

from ...engine.merge import waiting_for
from ...engine.sheet import replay
from ...exports.result import Result
from ...translations import Language
from .. import access, visitor
from ..change_texts import change_summary
from ..page_cache import Page
from ..responses import gzipped_response
from ..services import services
from ..sheet_state import entity_tag, sheet_state

blueprint = Blueprint("sheet", __name__)


@blueprint.get("/p/<token:token>")
def show(token: str) -> Response:
    shared, language = services(), visitor.language()
    version = shared.parties.version(token)
    if request.headers.get("If-None-Match") == (tag := entity_tag(version, language)):
        return Response(status=304, headers=[("ETag", tag)])
    if (page := shared.pages.get(token, language.code, version)) is None:
        page = _render(token, language)
        shared.pages.put(token, language.code, page)
    # Polls of two open sheets would take turns at being the latest.
    if request.headers.get("Accept") != "application/json":
        visitor.remember("parties", token)
    return gzipped_response(page.gzipped, "text/html", [("ETag", entity_tag(page.version, language))])


def _render(token: str, language: Language) -> Page:
    """Uses nothing of the visitor but the language, as the page is shared by all who have this link."""
    opened = access.watched(token)
    result = Result(replay(opened.partie), language)
    open_deal = opened.live.open_deal
    html = render_template(
        "sheet/page.html",
        opened=opened,
        result=result,
        state=sheet_state(opened, result),
        waiting=[result.names[player] for player in waiting_for(open_deal, opened.partie)]
        if open_deal
        else [],
        last_change=opened.last_change and change_summary(opened.last_change, language),
    )
    return Page(opened.version, gzip.compress(html.encode(), compresslevel=5))
