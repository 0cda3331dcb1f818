"""Takes in a partie file or a club backup."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...engine.club import ClubSettings
from ...engine.limits import MAX_NAME
from ...engine.text import Text
from ...exports.club_file import read_club, read_sound_partie
from ...exports.json_input import MAX_FILE_BYTES
from ...exports.partie_file import same_as_files
from ...store.clubs import Imported
from .. import access, membership, visitor
from ..forms import UploadForm
from ..guards import Rate, one_long_job, spend
from ..services import services

blueprint = Blueprint("imports", __name__)


@blueprint.route("/import", methods=["GET", "POST"])
def partie() -> ResponseReturnValue:
    form, different = UploadForm(), None
    if form.is_submitted():
        with form.showing_refusals():
            spend(Rate.NEW_PARTIES)
            read = read_sound_partie(form.upload().read(MAX_FILE_BYTES + 1))
            token, outcome = services().clubs.import_partie(membership.own_club(), read, same_as_files)
            if outcome is not Imported.DIFFERENT:
                return access.to_sheet(token)
            different = token
    return render_template(
        "import.html", form=form, different=different, clubs=membership.clubs()
    ), form.status


@blueprint.post("/import/club")
def club() -> ResponseReturnValue:
    form = UploadForm()
    with form.showing_refusals(), one_long_job():
        spend(Rate.RESTORED_CLUBS)
        settings, parties = read_club(form.upload())
        restored = services().clubs.restore(visitor.secret_of_write(), _named_apart(settings), parties)
        return redirect(url_for("club.history", token=restored.token), 303)
    return render_template("import.html", form=form, clubs=membership.clubs()), form.status


def _named_apart(settings: ClubSettings) -> ClubSettings:
    """Beside its original, a restored club says that it is the copy."""
    if all(club.settings.name != settings.name for club in membership.clubs()):
        return settings
    language = visitor.language()
    mark = language.say(Text("restored %(date)s", date=language.date(visitor.now())))
    name = settings.name or language.say(Text("Your club"))
    return replace(settings, name=f"{name[: MAX_NAME - len(mark) - 3].rstrip()} ({mark})")
