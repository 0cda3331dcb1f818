"""Several phones at one table."""

from playwright.sync_api import expect

from tests.browser.chromium import HOST

_POLL_NOW = """async () => {
  const sheet = await import(document.querySelector("script[src]").src);
  await sheet.refresh();
}"""


def sit_down(new_phone, *seats, address=None, **rules):
    """A phone for each name. None is one without a seat, which enters whole deals."""
    phones = [new_phone(address) for _ in seats]
    phones[0].start(**rules)
    link = phones[0].link
    phones[0].page.goto("about:blank")
    for phone, name in zip(phones, seats, strict=True):
        if name:
            phone.join(link, name)
        else:
            phone.page.goto(link)
    for phone in phones:
        phone.page.evaluate(_POLL_NOW)
    return phones


def all_show(phones, *totals, deals=1):
    for phone in phones:
        phone.shows_totals(*totals)
        expect(phone("#sheet")).to_be_visible()
        expect(phone("#scores tr[data-deal]")).to_have_count(deals)
        expect(phone(".waiting")).to_have_count(0)


def store_but_cut_the_reply(route):
    route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=route.request.all_headers())
    route.abort()
