"""A player's phone, which counts its taps."""

import re

from playwright.sync_api import Browser, Locator, expect

NAMES = ("Anna", "Béla", "Cili", "Dani")
# The guard against double taps has a test of its own. Here it would only make every tap wait.
_UNGUARDED = """addEventListener("DOMContentLoaded", () => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".settling { pointer-events: auto; }");
  document.adoptedStyleSheets = [sheet];
})"""


class Phone:
    def __init__(self, browser: Browser, address: str, *, size=(390, 844), locale="en-GB", **options):
        self.context = browser.new_context(
            base_url=address,
            viewport=dict(zip(("width", "height"), size, strict=True)),
            locale=locale,
            **{"has_touch": True, "is_mobile": True, **options},
        )
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(_UNGUARDED)
        self.taps = 0
        self.errors: list[str] = []
        self.new_tab()

    def new_tab(self) -> None:
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note_policy_breach)

    def _note_policy_breach(self, message) -> None:
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __call__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def tap(self, target: str | Locator) -> None:
        """A text stands for the visible button or link that bears it."""
        if isinstance(target, str):
            roles = (self.page.get_by_role(role, name=target, exact=True) for role in ("button", "link"))
            target = next(roles).or_(next(roles))
        target.tap()
        self.taps += 1

    def double_tap(self, target: Locator) -> None:
        """With the guard on. The second tap falls on whatever has appeared meanwhile."""
        self.page.evaluate("document.adoptedStyleSheets = []")
        expect(self(".settling")).to_have_count(0)
        box = target.bounding_box()
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            self.page.wait_for_timeout(60)

    def go(self, target: str | Locator) -> None:
        """A tap that leads to another page."""
        with self.page.expect_navigation():
            self.tap(target)

    def menu(self, label: str) -> None:
        self.tap(self(".bar .more"))
        self.go(self("#menu").get_by_text(label, exact=True))

    def fill(self, **values: object) -> None:
        for name, value in values.items():
            field = self(f"[name={name}]:not([type=hidden])")
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.first.get_attribute("type") == "radio":
                field.and_(self(f"[value={value}]")).check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                field.fill(str(value))

    def start(self, names=NAMES, **values: object) -> None:
        self.page.goto("/")
        self.tap(self("[name=names]").first)
        for name in names:
            self.page.keyboard.insert_text(name)
            if name != names[-1]:
                self.page.keyboard.press("Enter")
        if values:
            self("details").evaluate("details => details.open = true")
        self.fill(**values)
        self.go(self("[form=start]"))
        expect(self("#scores")).to_be_visible()

    def join(self, link: str, name: str) -> None:
        self.page.goto(f"{link}#join")
        with self.page.expect_response("**/seat"):
            self.tap(self("#seat").get_by_role("button", name=name))

    def keys(self, typed: str | int) -> None:
        for key in typed.split() if isinstance(typed, str) else str(typed):
            if key[-1] in "SHDC" and (suit := self(f"[name=suit][value={key[-1]}]")).is_visible():
                self.tap(suit)
            self.tap(self(f'.keys [data-key="{key}"]:visible'))

    def went_out(self, name: str) -> None:
        self.tap(self("#new-deal").get_by_role("button", name=name, exact=True))

    def advance(self) -> None:
        self.tap(self("#advance"))

    def enter(self, *hands: str | int) -> None:
        for hand in hands:
            self.keys(hand)
            self.advance()

    def play(self, out: str, *hands: str | int, romi: bool = False) -> None:
        self.went_out(out)
        if romi:
            self.tap(self("#romi"))
        self.enter(*hands)
        expect(self("#sheet")).to_be_visible()

    def prefer_totals(self) -> None:
        self.page.evaluate("localStorage.setItem('mode', 'total')")

    def row(self, name: str) -> Locator:
        return self("#rows .row").filter(has=self.page.get_by_text(name, exact=True))

    def option(self, name: str, label: str) -> None:
        if self.row(name).locator(".options").get_attribute("aria-expanded") == "false":
            self.tap(self.row(name).locator(".options"))
        self.tap(self.row(name).get_by_role("button", name=label, exact=True))

    def score(self, deal: int, seat: int) -> Locator:
        return self("#scores tr[data-deal]").nth(deal - 1).locator("button").nth(seat)

    def shows_totals(self, *totals: int) -> None:
        expect(self("#scores thead b")).to_have_text([str(total).replace("-", "−") for total in totals])

    @property
    def link(self) -> str:
        return re.search(r"/p/[\w-]+", self.page.url)[0]
