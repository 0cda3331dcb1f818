"""Joins the small files of `static/` into the few that a page loads, so that no build step is needed."""

import re
from pathlib import Path

from rjsmin import jsmin

#: What each style sheet is joined from, in cascade order. The score sheet loads only the first.
_STYLE_SHEETS = {
    "style.css": ("tokens", "elements", "frame", "parts", "sheet", "result", "cards", "keys", "screens"),
    "pages.css": ("forms", "pages"),
}
_SCRIPTS = ("page.js", "referee.js", "rule-fields.js", "share.js", "sheet.js", "start.js")
_IMPORT = re.compile(rb'^import [^;]*"\./([\w-]+\.js)";', re.MULTILINE)


def bundles(folder: Path) -> dict[str, bytes]:
    sheets = {
        name: b"".join((folder / f"styles/{part}.css").read_bytes() for part in parts)
        for name, parts in _STYLE_SHEETS.items()
    }
    return sheets | {name: _with_imports(folder, name, set()) for name in _SCRIPTS}


def _with_imports(folder: Path, name: str, seen: set[str]) -> bytes:
    """In the order in which a browser runs them. They share one scope, so top-level names must differ."""
    if name in seen:
        return b""
    seen.add(name)
    return _IMPORT.sub(
        lambda found: _with_imports(folder, found[1].decode(), seen), (folder / name).read_bytes()
    )


def minified(name: str, content: bytes) -> bytes:
    if name.endswith(".css"):
        # Only comments and indents go: rcssmin takes spaces out of nested selectors.
        return re.sub(rb"(?sm)^ +|/\*.*?\*/", b"", content)
    return jsmin(content) if name.endswith(".js") else content
