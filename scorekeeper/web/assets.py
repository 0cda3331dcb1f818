"""Static files, under an address that changes with every upgrade, and what makes the app installable."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, make_response, render_template, url_for

from .bundles import bundles, minified
from .responses import gzipped_response

_PACKAGE = Path(__file__).parent.parent
#: A wheel holds `templates` and `static` inside the package, a checkout beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Not from `mimetypes`: on Windows the registry may call a script plain text, which browsers refuse to run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
_STATIC = ROOT / "static"
_FILES = bundles(_STATIC) | {
    path.name: path.read_bytes() for path in sorted(_STATIC.iterdir()) if path.suffix in (".svg", ".png")
}
_WORKER = (_STATIC / "service-worker.js").read_bytes()


def _fingerprint() -> str:
    sources = [*ROOT.glob("templates/**/*.*"), *_PACKAGE.glob("**/*.py"), *_PACKAGE.glob("translations/*.po")]
    everything = b"".join([_WORKER, *_FILES.values(), *map(Path.read_bytes, sorted(sources))])
    return hashlib.sha256(everything).hexdigest()[:10]


BUILD = _fingerprint()
blueprint = Blueprint("assets", __name__)


def asset(name: str) -> str:
    return url_for("assets.file", build=BUILD, name=name)


@blueprint.get("/static/<build>/<name>")
def file(build: str, name: str) -> Response:
    if name not in _FILES:
        abort(404)
    # During an upgrade another process may be of the build that was asked for.
    caching = "max-age=31536000, immutable" if build == BUILD else "no-store"
    return gzipped_response(_packed(name), _TYPES[Path(name).suffix], [("Cache-Control", caching)])


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(minified(name, _FILES[name]), compresslevel=9)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Served from the root, as a worker controls only the addresses below its own."""
    files = ", ".join(f'"{asset(name)}"' for name in _FILES)
    head = f'const BUILD = "{BUILD}";\nconst FILES = [{files}];\n'
    return Response(head.encode() + _WORKER, mimetype="text/javascript")


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = make_response(render_template("manifest.json"))
    response.mimetype = "application/manifest+json"
    return response
