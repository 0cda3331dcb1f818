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


def test_a_hand_can_be_overruled_before_the_others_are_in(new_phone):
    anna, bela, cili = sit_down(new_phone, "Anna", "Béla", "Cili", names=("Anna", "Béla", "Cili"))
    bela.prefer_totals()
    anna.went_out("Anna")
    bela.enter(1)
    bela.tap("Overrule: record it as it is")
    expect(bela("#open-deal")).to_contain_text("Waiting for Cili")
    cili.enter("K")
    all_show([anna, bela, cili], 0, 1, 10)


def test_a_deleted_partie_shows_its_deals_without_offering_to_save(phone):
    phone.start()
    phone.play("Anna", "2", "3", "4")
    phone.menu("Delete the partie")
    phone.tap(phone.score(1, 1))
    expect(phone("#entry-outcome")).to_have_text("This partie has been deleted.")
    expect(phone("#advance")).to_be_hidden()
    phone.tap("Back")
    expect(phone("#sheet")).to_be_visible()


def test_a_refused_deal_of_several_phones_names_whom_an_overruling_covers(new_phone):
    anna, bela, cili = sit_down(new_phone, "Anna", "Béla", "Cili", names=("Anna", "Béla", "Cili"))
    bela.prefer_totals()
    cili.prefer_totals()
    anna.went_out("Anna")
    bela.enter(1)
    expect(bela(".overrule")).to_have_text("Overrule: record it as it is")
    cili.enter(190)
    expect(cili(".overrule")).to_have_text("Overrule for Béla and Cili: record it as it is")
    expect(cili("[data-do=discard-deal]")).to_have_count(0)


def test_an_open_entry_takes_its_new_number_when_an_earlier_deal_is_deleted(new_phone):
    one, other = sit_down(new_phone, None, None, names=("Anna", "Béla"))
    one.play("Anna", "K")
    all_show([one, other], 0, 10)
    one.went_out("Anna")
    expect(one("#entry-title")).to_have_text("Deal 2")
    other.tap(other.score(1, 1))
    other.tap("Delete this deal")
    expect(one("#entry-title")).to_have_text("Deal 1")


def test_a_hand_outlasts_the_partie_being_deleted_and_brought_back(new_phone):
    one, other = sit_down(new_phone, None, None, names=("Anna", "Béla"))
    one.went_out("Anna")
    one.keys("K Q")
    other.menu("Delete the partie")
    one.tap("Back")
    one.go("Bring it back")
    one.tap("Go on with deal 1")
    one.advance()
    all_show([one, other], 0, 20)


def test_waiting_deals_keep_their_numbers_when_one_is_deleted_and_brought_back(new_phone):
    [phone] = sit_down(new_phone, None, names=("Anna", "Béla"))
    phone.context.set_offline(True)
    expect(phone("#sheet .when-offline")).to_be_visible()
    phone.play("Anna", "K")
    phone.play("Béla", "5")
    phone.tap(phone(".waiting").first)
    phone.tap("Delete this deal")
    phone.tap("Undo")
    phone.context.set_offline(False)
    phone.page.go_back()
    expect(phone("#sheet .when-online")).to_be_visible()
    expect(phone("#resume")).to_have_text("Go on with deal 1")
    expect(phone(".waiting b")).to_have_text("Deal 2 waiting")
