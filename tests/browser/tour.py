"""Leads a phone through every page and state, in any language."""

from collections.abc import Iterator

from playwright.sync_api import expect

from tests.browser.phone import Phone

LONG_NAMES = tuple(
    f"{name} {surname}"
    for name, surname in zip(
        (
            "Alexandra",
            "Bonifác",
            "Csenge-Virág",
            "Dominik",
            "Ellen-Margrethe",
            "Frederik",
            "Gyöngyvér",
            "Åse",
        ),
        ("Szentgyörgyi-Kovács", "Vestergaard Christiansen") * 4,
        strict=True,
    )
)


def tour(phone: Phone, names: tuple[str, ...], **rules: object) -> Iterator[str]:
    phone.page.goto("/")
    yield "first visit"
    phone.tap(phone("[form=start]"))
    expect(phone("[role=alert]")).to_be_visible()
    yield "refused start"
    phone.start(names, **{"jokers": 4, "packs": 4, **rules})
    yield "empty sheet"
    yield from _entering(phone, len(names) - 1)
    yield from _partie_pages(phone)
    yield from _club_pages(phone)
    for path in ("/import", "/p/replaced"):
        phone.page.goto(path)
        yield path


def _deal(phone: Phone, losers: int, key: str) -> None:
    phone.tap(phone("#new-deal [data-out]").last)
    phone.enter(*[key] * losers)


def _entering(phone: Phone, losers: int) -> Iterator[str]:
    phone.tap(phone("#new-deal [data-out]").first)
    phone.tap(phone("#romi"))
    phone.keys("A K Q J 10 9 8 7 JK A")
    yield "hand"
    phone.tap(phone("#rows .options").first)
    phone.tap(phone("#rows [data-do=add-meld]"))
    phone.keys("KS")
    expect(phone("#rows .verdict")).to_be_visible()
    yield "meld"
    phone.advance()
    phone.enter(*["9"] * (losers - 1))
    expect(phone("[data-do=overrule]")).to_be_attached()
    yield "refused deal"
    phone.tap(phone("[data-do=overrule]"))
    expect(phone("#scores tbody tr")).to_have_count(1)
    yield "sheet"
    phone.tap(phone.score(1, 1))
    phone.tap(phone("[data-mode=total]"))
    yield "correction"
    phone.tap(phone("[data-mode=cards]"))
    phone.tap(phone("[data-do=insert]"))
    yield "forgotten deal"
    phone.tap(phone("[data-do=cancel]"))
    phone.tap(phone(".more"))
    yield "menu"
    phone.tap(phone("#menu [data-do=seat]"))
    yield "seat"
    phone.page.keyboard.press("Escape")

    phone.context.set_offline(True)
    _deal(phone, losers, "8")
    expect(phone(".waiting")).to_be_visible()
    yield "offline"
    rival = Phone(phone.context.browser, phone.page.url)
    rival.page.goto(phone.page.url)
    _deal(rival, losers, "7")
    expect(rival("#scores tbody tr")).to_have_count(2)
    rival.context.close()
    phone.context.set_offline(False)
    expect(phone("#conflict")).to_be_visible()
    yield "conflict"
    phone.tap(phone("[data-keep=theirs]"))


def _partie_pages(phone: Phone) -> Iterator[str]:
    link = phone.link
    phone.page.goto(f"{link}/referee")
    phone.keys("JK KS KS")
    expect(phone("#groups .verdict").first).to_be_visible()
    yield "referee"
    for path in ("invite", "rules", "rules/change?play-on", "players", "players/1", "points", "stakes"):
        phone.page.goto(f"{link}/{path}")
        yield path
    phone.fill(mode="points", amount="10", unit="Ft")
    phone.go(phone("button.main"))
    phone.tap(phone(".more"))
    phone.go(phone("[action$='/end'] button"))
    yield "finished"
    for path in ("export", "print", "log"):
        phone.page.goto(f"{link}/{path}")
        yield path
    phone.page.goto(f"{link}/invite?watch=1")
    phone.page.goto(phone("#link").input_value())
    yield "watching"


def _club_pages(phone: Phone) -> Iterator[str]:
    phone.page.goto("/")
    yield "return visit"
    club = phone("main [href^='/c/']").get_attribute("href")
    for path in ("", "/standings", "/players", "/settings", "/stakes", "/delete"):
        phone.page.goto(club + path)
        yield f"club{path}"
