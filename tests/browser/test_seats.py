"""Taking a seat, and what becomes of a seat's hand when another phone cancels."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import NAMES
from tests.browser.table import all_show, sit_down


@pytest.mark.parametrize("answer", ["Anna", "I keep score for everyone"])
def test_the_host_is_offered_a_seat_once_when_another_sits_down(phone, new_phone, answer):
    phone.start()
    expect(phone("#seat-offer")).to_be_hidden()
    new_phone().join(phone.link, "Béla")
    phone.tap("Playing too? Pick your seat")
    with phone.page.expect_response("**/seat"):
        phone.tap(phone("#seat").get_by_role("button", name=answer))
    phone.page.reload()
    expect(phone("#seat-offer")).to_be_hidden()


@pytest.fixture
def one_hand_in(new_phone):
    phones = anna, bela, _ = sit_down(new_phone, *NAMES[:3], names=NAMES[:3])
    anna.went_out("Anna")
    bela.enter("K")
    expect(anna.row("Béla").locator(".sum")).to_have_text("10")
    return phones


def test_leaving_the_entry_keeps_the_hands_of_the_other_phones(one_hand_in):
    anna, _, cili = one_hand_in
    anna.tap("Cancel")
    expect(anna("#open-deal")).to_contain_text("Waiting for Cili")
    cili.enter("5")
    all_show(one_hand_in, 0, 10, 5)


def test_a_cancelled_deal_is_announced_and_undo_brings_it_back_to_every_phone(one_hand_in):
    anna, bela, cili = one_hand_in
    anna.tap("Cancel")
    anna.tap("Cancel the deal")
    expect(bela("#toast")).to_contain_text("Another phone cancelled the deal")
    expect(cili("#new-deal")).to_be_visible()
    anna.tap("Undo")
    cili.enter("5")
    all_show(one_hand_in, 0, 10, 5)


def test_a_hand_being_typed_follows_a_cancelled_deal_into_its_new_start(new_phone):
    phones = anna, bela, _ = sit_down(new_phone, *NAMES[:3], names=NAMES[:3])
    anna.went_out("Anna")
    bela.keys("K")
    anna.tap("Cancel")
    expect(bela("#entry-outcome")).to_have_text("Cancelled on another phone")
    expect(bela("#advance")).to_have_text("Send it anyway")
    anna.play("Cili", "5")
    expect(bela("#entry-outcome")).to_have_text("Cili went out")
    bela.enter("2")
    all_show(phones, 5, 12, 0)


def test_enter_hands_begins_with_the_player_who_has_no_phone(new_phone):
    phones = anna, bela, cili = sit_down(new_phone, *NAMES[:3])
    anna.went_out("Cili")
    anna.keys("2")
    cili.tap("Enter hands")
    expect(cili.row("Dani").locator(".active")).to_be_visible()
    cili.enter("4")
    expect(anna.row("Dani").locator(".sum")).to_have_text("4")
    bela.enter("3")
    anna.advance()
    all_show(phones, 2, 3, 0, 4)


def test_an_entry_that_was_cancelled_does_not_open_again_by_itself(new_phone):
    phones = anna, bela = sit_down(new_phone, "Anna", "Béla", names=NAMES[:3])
    anna.went_out("Cili")
    anna.keys("K 5")
    bela.enter("2")
    expect(anna.row("Béla").locator(".sum")).to_have_text("2")
    anna.tap("Cancel")
    for _ in range(2):
        anna.page.wait_for_event("response")
    assert anna("#entry").is_hidden()
    anna.tap("Undo")
    anna.advance()
    all_show(phones, 15, 2, 0)


def test_the_winners_phone_shows_why_the_hands_were_refused(new_phone):
    phones = anna, bela, cili = sit_down(new_phone, *NAMES[:3], names=NAMES[:3], game="rablo")
    cili.went_out("Cili")
    anna.enter("JK JK JK")
    bela.enter("JK JK")
    expect(cili.row("Béla")).to_contain_text("The joker is there 5 times")
    bela.enter("erase")
    all_show(phones, 60, 20, 0)


def test_the_last_seat_finds_its_own_hand_at_the_top_below_the_romi_switch(new_phone):
    phone = new_phone(size=(360, 600))
    phone.start()
    link = phone.link
    phone.page.goto("about:blank")
    phone.join(link, "Dani")
    phone.page.reload()
    phone.went_out("Anna")
    expect(phone("#rows .player")).to_have_text(["Dani", "Béla", "Cili", "Anna"])
    expect(phone("#romi")).to_be_in_viewport(ratio=1)


def test_a_phone_that_changes_its_seat_in_mid_deal_is_asked_for_that_hand(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Cili", names=("Anna", "Béla", "Cili"))
    anna.went_out("Béla")
    bela.enter("5")
    bela.tap("Menu")
    bela.tap("My seat")
    bela.tap(bela("#seat [data-seat='0']"))
    expect(bela("#rows .row:has(.active) .player")).to_have_text("Anna")
