"""Four phones at one table."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.phone import NAMES
from tests.browser.table import all_show, sit_down, store_but_cut_the_reply
from tests.server import Server


@pytest.fixture
def table(new_phone):
    return sit_down(new_phone, *NAMES)


@pytest.fixture
def scorers(new_phone):
    return sit_down(new_phone, None, None)


def test_everyone_enters_their_own_hand_at_the_same_time(table):
    anna, bela, cili, dani = table
    anna.went_out("Anna")
    anna.tap(anna("#romi"))
    expect(anna.row("Cili")).to_contain_text("entering on own phone")
    bela.taps = 0
    bela.keys("A K")
    cili.keys("5")
    dani.keys("K K")
    bela.enter("9")
    assert bela.taps == 3 + 1
    expect(bela("#open-deal")).to_contain_text("Waiting for Cili and Dani")
    expect(cili.row("Béla").locator(".sum")).to_have_text("30")
    cili.enter("3")
    dani.enter("3")
    all_show(table, 0, 55, 33, 48)


def test_anyone_may_fill_in_for_a_player_whose_phone_is_away(table):
    anna, bela, cili, dani = table
    dani.page.close()
    bela.went_out("Anna")
    bela.enter("2")
    cili.enter("3")
    expect(anna("#open-deal")).to_contain_text("Waiting for Dani")
    anna.tap("Enter hands")
    anna.enter("4")
    all_show(table[:3], 0, 2, 3, 4)


def test_a_ninth_ace_shows_to_the_players_concerned(table):
    anna, bela, cili, dani = table
    dani.went_out("Anna")
    bela.enter("A A A A A")
    expect(bela("#sheet")).to_be_visible()
    cili.enter("A A A A")
    for phone, name in ((bela, "Béla"), (cili, "Cili")):
        expect(phone.row(name).locator(".verdict.no")).to_be_visible()
    expect(anna("#entry")).to_be_hidden()
    bela.enter("erase")
    dani.enter("2")
    all_show(table, 0, 44, 44, 2)


def test_two_people_who_record_the_same_deal_make_one_deal(scorers):
    anna, bela = scorers
    bela.context.set_offline(True)
    anna.play("Anna", "2", "3", "4")
    bela.play("Anna", "2", "3", "4")
    bela.context.set_offline(False)
    all_show(scorers, 0, 2, 3, 4)


@pytest.mark.parametrize(
    ("choice", "totals", "deals"),
    [
        ("Keep theirs", (0, 2, 3, 4), 1),
        ("Use mine", (9, 0, 3, 10), 1),
        ("They are two deals: keep both", (9, 2, 6, 14), 2),
    ],
)
def test_two_versions_of_a_deal_are_both_shown_and_one_is_chosen(new_phone, choice, totals, deals):
    anna, bela, *_ = scorers = sit_down(new_phone, None, None, None, None)
    bela.context.set_offline(True)
    anna.play("Anna", "2", "3", "4")
    bela.play("Béla", "9", "3", "K")
    bela.context.set_offline(False)
    expect(bela("#conflict tr").last.locator("td")).to_have_text(["4 4", "10 K"])
    bela.tap(choice)
    all_show(scorers, *totals, deals=deals)


def test_a_stale_correction_does_not_overwrite_a_newer_one(scorers):
    anna, bela = scorers
    anna.play("Anna", "2", "3", "4")
    bela.tap(bela.score(1, 1))
    anna.tap(anna.score(1, 1))
    anna.enter("5")
    anna.shows_totals(0, 7, 3, 4)
    bela.enter("K")
    expect(bela("#conflict")).to_be_visible()
    anna.shows_totals(0, 7, 3, 4)
    bela.tap("Use mine")
    all_show(scorers, 0, 12, 3, 4)


def test_a_correction_of_a_deleted_deal_is_kept_and_can_put_it_back(scorers):
    anna, bela = scorers
    anna.play("Anna", "2", "3", "4")
    bela.tap(bela.score(1, 1))
    anna.tap(anna.score(1, 1))
    anna.tap("Delete this deal")
    anna.shows_totals(0, 0, 0, 0)
    bela.enter("K")
    expect(bela("#entry-end")).to_contain_text("The deal was deleted while")
    bela.advance()
    all_show(scorers, 0, 12, 3, 4)


def test_deals_wait_while_the_network_is_cut_and_go_in_order(table):
    anna = table[0]
    anna.context.set_offline(True)
    expect(anna("#sheet .when-offline")).to_be_visible()
    anna.play("Anna", "2", "3", "4")
    anna.play("Béla", "5", "6", "7", romi=True)
    anna.play("Cili", "8", "9", "10")
    expect(anna(".waiting")).to_have_count(3)
    expect(anna("[data-dealer]:visible")).to_contain_text("Dani deals")
    anna.context.set_offline(False)
    all_show(table, 38, 11, 34, 46, deals=3)
    expect(anna.score(2, 1)).to_have_text("römi")


def test_a_waiting_deal_that_is_refused_stays_for_correction(scorers):
    anna = scorers[0]
    anna.prefer_totals()
    anna.context.set_offline(True)
    anna.play("Anna", 1, 3, 4)
    anna.play("Béla", 5, 6, 7)
    anna.context.set_offline(False)
    expect(anna(".waiting").first).to_contain_text("Not recorded")
    anna.page.reload()
    anna.tap(anna(".waiting").first)
    anna.enter(11)
    all_show(scorers, 5, 11, 9, 11, deals=2)


def test_a_reply_that_is_lost_after_the_deal_was_stored_counts_once(table):
    anna, bela, cili, dani = table
    anna.went_out("Anna")
    bela.enter("2")
    cili.enter("3")
    expect(dani.row("Cili").locator(".sum")).to_have_text("3")
    expect(dani.row("Béla").locator(".sum")).to_have_text("2")

    dani.page.route("**/deal", store_but_cut_the_reply, times=2)
    dani.enter("4")
    all_show(table, 0, 2, 3, 4)
    dani.page.wait_for_timeout(2500)
    anna.went_out("Béla")
    anna.enter("5")
    cili.enter("6")
    dani.enter("7")
    all_show(table, 5, 2, 9, 11, deals=2)


def test_a_server_restart_in_mid_entry_loses_nothing(new_phone, tmp_path):
    with Server(tmp_path) as server:
        table = anna, bela, cili, dani = sit_down(new_phone, *NAMES, address=f"http://{HOST}:{server.port}")
        anna.went_out("Anna")
        bela.enter("2")
        expect(bela("#open-deal")).to_be_visible()
        cili.keys("3")
        dani.keys("4")
        server.kill()
        cili.enter("K")
        expect(cili(".waiting")).to_be_visible()
        server.start()
        dani.enter("A")
        all_show(table, 0, 2, 13, 15)


def test_a_watching_link_follows_the_partie_as_a_scoreboard(phone, new_phone):
    phone.start(deals=1)
    phone.go("Invite")
    phone.go("To watch")
    television = new_phone(size=(1280, 720))
    television.page.goto(phone("#link").input_value())
    phone.go("Back")
    expect(television(".ranking")).to_be_visible()
    expect(television("[data-out]")).to_have_count(0)
    phone.play("Béla", "2", "3", "4")
    expect(television(".headline")).to_have_text("Béla wins by 2")
    phone.go("Play again")
    television.shows_totals(0, 0, 0, 0)


def test_a_replaced_link_says_so_and_the_new_one_takes_the_waiting_deal(scorers):
    anna, bela = scorers
    bela.context.set_offline(True)
    bela.play("Anna", "2", "3", "4")
    anna.go("Invite")
    anna.tap(anna("summary"))
    anna.go("Replace the link")
    bela.context.set_offline(False)
    expect(bela("#trouble")).to_contain_text("ask someone at the table for the new one")
    bela.page.goto(anna.link)
    bela.shows_totals(0, 2, 3, 4)


@pytest.mark.parametrize("by_button", [True, False], ids=["the page's Back", "the browser's"])
def test_back_leads_to_the_sheet_after_its_link_was_replaced_twice(phone, by_button):
    phone.start()
    phone.go("Invite")
    for _ in range(2):
        phone.tap(phone("summary"))
        phone.go("Replace the link")
    link = phone.link
    phone.tap("Back") if by_button else phone.page.go_back(wait_until="commit")
    expect(phone.page).to_have_url(link)
    phone.play("Anna", "2", "3", "4")
    all_show([phone], 0, 2, 3, 4)
    phone.page.go_back()
    expect(phone("#start")).to_be_visible()


def test_polling_rests_while_the_page_is_hidden(phone):
    phone.start()
    polls = []
    phone.page.on("request", lambda request: polls.append(request))
    show = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.page.evaluate(show, True)
    phone.page.wait_for_timeout(300)
    polls.clear()
    phone.page.wait_for_timeout(2200)
    assert polls == []
    with phone.page.expect_response(f"**{phone.link}") as poll:
        phone.page.evaluate(show, False)
    assert poll.value.status == 304


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_takes_no_more_is_named_and_the_deal_stays_on_the_phone(new_phone, tmp_path):
    import resource

    with Server(tmp_path) as server:
        phone = new_phone(f"http://{HOST}:{server.port}")
        phone.start()
        no_limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        phone.play("Anna", "2", "3", "4")
        expect(phone(".waiting")).to_contain_text("Check its disk")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, no_limit)
        all_show([phone], 0, 2, 3, 4)
