"""Every page and state: accessible, within the screen, and with targets that a thumb can hit."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scorekeeper.web.assets import ROOT
from tests.browser.phone import NAMES
from tests.browser.tour import LONG_NAMES, tour

_LAYOUT_FAULTS = """() => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  for (const part of shown("html, main, .bar, .dock, dialog, #menu")) {
    if (part.scrollWidth > part.clientWidth) faults.push(`sideways: ${part.tagName}.${part.className}`);
  }
  for (const target of shown("a, button, input, select, summary")) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${width}×${height}: ${target.outerHTML.slice(0, 90)}`);
  }
  for (const caret of shown(".caret")) {
    const [box, view] = [caret, caret.closest("main")].map((part) => part.getBoundingClientRect());
    if (box.top < view.top - 1 || box.bottom > view.bottom + 1) faults.push("the active hand is hidden");
  }
  const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest("bdi, .unseen, .figures")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (lines.size > 1) faults.push(`broken in two: ${word}`);
    }
  }
  return faults;
}"""
_RULES = """async (text) => [[...document.styleSheets], [await new CSSStyleSheet().replace(text)]]
  .map((sheets) => sheets.flatMap(({ cssRules }) => [...cssRules].map((rule) => rule.cssText)))"""


@pytest.mark.parametrize(
    ("options", "names", "pack"),
    [
        ({"locale": "en-GB"}, NAMES[:3], "french"),
        ({"locale": "hu-HU", "color_scheme": "dark", "size": (320, 568)}, LONG_NAMES, "hungarian"),
    ],
    ids=["light", "dark-small-crowded"],
)
def test_no_page_has_an_axe_violation_or_a_layout_fault(new_phone, options, names, pack):
    phone, axe, faults = new_phone(**options), Axe(), {}
    for state in tour(phone, names, pack=pack):
        violations = axe.run(phone.page).response["violations"]
        found = [f"{v['id']}: {node['html'][:90]}" for v in violations for node in v["nodes"]]
        if found := found + phone.page.evaluate(_LAYOUT_FAULTS):
            faults[state] = found
    assert faults == {}


@pytest.mark.parametrize(("size", "font"), [((844, 390), 16), ((390, 844), 32)], ids=["landscape", "200%"])
def test_no_page_has_a_layout_fault_in_landscape_or_with_large_text(new_phone, size, font):
    phone = new_phone(size=size, locale="da-DK")
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    faults = {state: phone.page.evaluate(_LAYOUT_FAULTS) for state in tour(phone, LONG_NAMES[:2])}
    assert {state: found for state, found in faults.items() if found} == {}


def test_the_browser_reads_every_rule_of_the_sources_in_the_minified_style_sheets(phone):
    phone.page.goto("/")
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "static/styles").iterdir())
    served, source = phone.page.evaluate(_RULES, sources)
    assert sorted(map(str.split, served)) == sorted(map(str.split, source))
