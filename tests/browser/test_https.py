"""Behind an HTTPS proxy, where a phone has a service worker."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import launch_options
from tests.browser.phone import Phone
from tests.hosting.proxy import NGINX, https_proxy
from tests.server import Server

pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")
ROOT = Path(__file__).parents[2]
_NEW_BUILD_KEEPS_THE_SHEET = """async () => {
  const { state } = await import(document.querySelector("script[src]").src);
  for (let tries = 0; tries < 600; tries++) {
    const kept = await caches.match(location.pathname, { ignoreVary: true });
    if (String(await caches.keys()) === state.build && kept?.headers.get("ETag") === state.tag) return true;
    await new Promise((done) => setTimeout(done, 50));
  }
}"""
_START_PAGE_IS_KEPT = """async () => {
  for (let tries = 0; tries < 300; tries++) {
    const kept = await caches.match("/", { ignoreVary: true });
    if ((await kept?.text())?.includes(location.pathname)) return true;
    await new Promise((done) => setTimeout(done, 50));
  }
}"""


@pytest.fixture
def server(tmp_path):
    """Serves a copy of the app, which a test may upgrade."""
    for folder in ("scorekeeper", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with Server(tmp_path, "--proxy", "127.0.0.1", cwd=tmp_path) as running:
        yield running


@pytest.fixture
def phone(browser_type, server, tmp_path):
    with https_proxy(tmp_path, server.port) as address:
        browser = browser_type.launch(**launch_options("--ignore-certificate-errors"))
        phone = Phone(browser, address)
        phone.context.add_init_script("navigator.wakeLock.request = async (kind) => { window.lock = kind; }")
        phone.start(("Anna", "Béla"))
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        phone.page.reload()
        yield phone
        browser.close()
    assert phone.errors == []


def test_links_cookies_and_writes_are_right_behind_the_proxy(phone):
    phone.play("Anna", "K")
    phone.shows_totals(0, 10)
    assert phone.page.evaluate("window.lock") == "screen"
    sheet = phone.page.url
    phone.go("Invite")
    assert sheet.startswith("https://table.test:")
    expect(phone("#link")).to_have_value(f"{sheet}#join")
    [session] = (cookie for cookie in phone.context.cookies() if cookie["name"] == "scorekeeper")
    assert (session["secure"], session["httpOnly"], session["sameSite"]) == (True, True, "Lax")


def test_the_app_can_be_installed(phone):
    found = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["display"] == "kStandalone"
    sizes = """(icons) => Promise.all(icons.map(async ({ url }) => {
      const { width } = await createImageBitmap(await (await fetch(url)).blob());
      return width;
    }))"""
    assert phone.page.evaluate(sizes, found["manifest"]["icons"]) == [192, 512]


def test_the_start_page_leads_to_the_running_partie_without_the_server(phone, server):
    phone.start(("Cili", "Dani"))
    phone.play("Cili", "K")
    phone.shows_totals(0, 10)
    assert phone.page.evaluate(_START_PAGE_IS_KEPT)
    server.kill()
    phone.page.goto("/")
    phone.go(phone(".list a").filter(has_text="Cili"))
    phone.shows_totals(0, 10)


def test_a_known_partie_opens_without_the_server_and_its_waiting_deal_outlasts_an_upgrade(phone, server):
    phone.play("Anna", "K")
    phone.shows_totals(0, 10)
    server.kill()
    phone.page.reload()
    phone.shows_totals(0, 10)
    phone.play("Béla", "7")
    expect(phone(".waiting")).to_be_visible()

    with (server.data / "static" / "page.js").open("a") as script:
        script.write('document.body.dataset.upgraded = "yes";\n')
    server.start()
    expect(phone("body")).to_have_attribute("data-upgraded", "yes")
    phone.shows_totals(7, 10)

    assert phone.page.evaluate(_NEW_BUILD_KEEPS_THE_SHEET)
    server.kill()
    phone.page.reload()
    expect(phone("body")).to_have_attribute("data-upgraded", "yes")
    phone.shows_totals(7, 10)
