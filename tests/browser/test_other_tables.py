"""Slips and crossings in Danish Rummy, and at tables of other sizes."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import NAMES
from tests.browser.table import all_show, sit_down


def test_a_half_typed_table_keeps_the_cursor_when_its_owner_becomes_the_winner(phone):
    phone.start(NAMES[:2], game="danish")
    phone.went_out("Béla")
    phone.keys("K")
    phone("#went-out").select_option(label="Anna")
    phone.enter("K K", "2 3 4", "A")
    all_show([phone], 30, 0)


@pytest.mark.parametrize(
    ("entered", "asked"),
    [((25, 30, 5, 0, 40), True), ((15, 20, 5, 45, 40), False)],
    ids=["one hand agrees by chance", "one hand differs"],
)
def test_a_conflict_asks_about_two_deals_if_most_figures_differ(new_phone, entered, asked):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:3], game="danish")
    for phone in phones:
        phone.prefer_totals()
    bela.context.set_offline(True)
    bela.play("Anna", *entered)
    anna.play("Anna", 15, 20, 5, 45, 10)
    anna.shows_totals(15, 15, 35)
    bela.context.set_offline(False)
    expect(bela("#conflict")).to_be_visible()
    expect(bela("#two-deals")).to_be_visible(visible=asked)


def test_a_waiting_deal_that_fills_the_next_can_be_kept_apart_from_it(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:2])
    bela.context.set_offline(True)
    bela.play("Anna", "2")
    with anna.page.expect_response("**/deal"):
        anna.went_out("Anna")
    anna.keys("K")
    bela.context.set_offline(False)
    bela.shows_totals(0, 2)
    anna.advance()
    expect(anna("#two-deals")).to_be_visible()
    anna.tap("They are two deals: keep both")
    all_show(phones, 0, 12, deals=2)


def test_a_refused_deal_that_was_kept_beside_another_holds_back_the_next(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:3])
    bela.prefer_totals()
    bela.context.set_offline(True)
    bela.play("Anna", 1, 3)
    bela.play("Béla", 5, 6)
    anna.play("Béla", "5", "6")
    anna.shows_totals(5, 0, 6)
    bela.context.set_offline(False)
    bela.tap("They are two deals: keep both")
    expect(bela(".waiting")).to_contain_text(["Not recorded", "Waits for the deal before it"])
    bela.tap(bela(".waiting").first)
    bela.enter(10)
    all_show(phones, 5, 10, 9, deals=2)


def test_a_deal_that_was_kept_beside_one_can_be_kept_beside_another(new_phone):
    phones = anna, bela, cili = sit_down(new_phone, None, None, None, names=NAMES[:3])
    for phone, deal in ((bela, ("Béla", "2", "3")), (cili, ("Cili", "4", "5"))):
        phone.context.set_offline(True)
        phone.play(*deal)
    with anna.page.expect_response("**/deal"):
        anna.went_out("Anna")
    for phone in (bela, cili):
        phone.context.set_offline(False)
        expect(phone("#conflict")).to_be_visible()
    cili.page.route("**/p/*", lambda route: route.abort())
    cili.page.route("**/deal", lambda route: route.abort())
    cili.tap("They are two deals: keep both")
    bela.tap("They are two deals: keep both")
    bela.shows_totals(2, 0, 3)
    cili.page.unroute_all()
    cili.tap("They are two deals: keep both")
    anna.shows_totals(6, 5, 3)
    anna.enter("K", "K")
    all_show(phones, 6, 15, 13, deals=3)


def test_a_deal_whose_only_hand_is_mistyped_meets_its_double(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:2])
    bela.context.set_offline(True)
    anna.play("Anna", "2")
    anna.play("Béla", "5")
    anna.shows_totals(5, 2)
    bela.play("Béla", "6")
    bela.context.set_offline(False)
    bela.tap("Keep theirs")
    all_show(phones, 5, 2, deals=2)


def test_a_later_deal_kept_beside_an_open_one_is_not_doubled(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:3])
    bela.context.set_offline(True)
    with anna.page.expect_response("**/deal"):
        anna.went_out("Anna")
    anna.context.set_offline(True)
    anna.enter("2", "3")
    for phone in phones:
        phone.play("Béla", "5", "6")
    bela.context.set_offline(False)
    bela.tap("They are two deals: keep both")
    bela.shows_totals(5, 0, 6)
    anna.context.set_offline(False)
    all_show(phones, 5, 2, 9, deals=2)


def test_equal_deals_in_a_row_all_count_once_though_two_phones_have_some(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:2])
    bela.context.set_offline(True)
    for phone in (anna, anna, bela, bela, bela):
        phone.play("Anna", "5")
    anna.shows_totals(0, 10)
    bela.context.set_offline(False)
    all_show(phones, 0, 15, deals=3)


def test_two_equal_deals_of_one_phone_are_not_doubles(phone):
    phone.start(NAMES[:2])
    phone.play("Béla", "K")
    phone.shows_totals(10, 0)
    phone.context.set_offline(True)
    phone.tap(phone.score(1, 0))
    phone.tap("Put a forgotten deal before it")
    phone.tap("Anna")
    phone.enter("5")
    phone.play("Anna", "5")
    phone.context.set_offline(False)
    all_show([phone], 10, 10, deals=3)


def test_one_equal_figure_does_not_make_a_deal_the_double_of_an_earlier_one(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:2])
    bela.context.set_offline(True)
    anna.play("Anna", "2")
    for phone in phones:
        phone.play("Béla", "5")
    anna.shows_totals(5, 2)
    bela.play("Anna", "2")
    bela.context.set_offline(False)
    all_show(phones, 5, 4, deals=3)


def test_keeping_both_is_asked_once_though_several_deals_were_missed(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None, names=NAMES[:2])
    bela.context.set_offline(True)
    for hand in "234":
        anna.play("Anna", hand)
    anna.shows_totals(0, 9)
    bela.play("Anna", "K")
    bela.context.set_offline(False)
    bela.tap("They are two deals: keep both")
    all_show(phones, 0, 19, deals=4)


def test_an_entry_begun_offline_closes_when_its_hand_completes_the_deal(new_phone):
    phones = host, bela = sit_down(new_phone, None, "Béla", names=NAMES[:3])
    bela.context.set_offline(True)
    expect(bela("#sheet .when-offline")).to_be_visible()
    host.play("Cili", "K")
    expect(host("#open-deal")).to_contain_text("Waiting for Béla")
    bela.went_out("Cili")
    bela.enter("5")
    bela.context.set_offline(False)
    all_show(phones, 10, 5, 0)


def test_one_hand_that_differs_does_not_suggest_two_deals(new_phone):
    host, cili = sit_down(new_phone, None, "Cili")
    host.play("Dani", "2", "3")
    cili.keys("4 4")
    host.tap("Enter hands")
    host.enter("4 5")
    host.shows_totals(2, 3, 9, 0)
    cili.advance()
    expect(cili("#conflict")).to_be_visible()
    expect(cili("#two-deals")).to_be_hidden()


def test_the_last_hand_of_a_shared_deal_is_offered_a_correction_and_not_an_undo_of_all(new_phone):
    host, cili = sit_down(new_phone, None, "Cili", names=NAMES[:3])
    host.play("Anna", "5")
    expect(host("#open-deal")).to_contain_text("Waiting for Cili")
    cili.enter("K")
    expect(cili("#toast button")).to_have_text("Correct it")
    cili.tap("Correct it")
    cili.enter("2")
    all_show([host, cili], 0, 5, 12)
