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


def put_down_unsent(new_phone, typed):
    """Béla does not send his hand, so Anna enters K 7 for him."""
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"))
    anna.went_out("Anna")
    bela.keys(typed)
    anna.advance()
    anna.tap("Enter hands")
    anna.enter("K 7")
    return anna, bela


def test_an_unsent_hand_goes_when_the_same_is_recorded_from_another_phone(new_phone):
    all_show(put_down_unsent(new_phone, "7 K"), 0, 17)


def test_another_unsent_hand_is_kept_but_makes_way_for_the_next_deal(new_phone):
    anna, bela = put_down_unsent(new_phone, "Q")
    expect(bela("#entry-outcome")).to_have_text("Already recorded")
    expect(bela.row("Béla")).to_contain_text("On the sheet: 17.")
    anna.went_out("Anna")
    expect(bela("#entry-title")).to_have_text("Deal 2")
    bela.page.go_back()
    bela.tap("Go on with deal 2")
    bela.enter("4 4")
    all_show([anna, bela], 0, 25, deals=2)
    expect(bela("#resume")).to_have_text("Look at your unsent cards for deal 1")


def test_the_unsent_start_of_a_recorded_hand_goes_once_the_next_deal_is_played(new_phone):
    anna, bela = put_down_unsent(new_phone, "7")
    anna.went_out("Anna")
    expect(bela("#entry-title")).to_have_text("Deal 2")
    bela.enter("4")
    all_show([anna, bela], 0, 21, deals=2)
    expect(bela("#resume")).to_be_hidden()


def test_a_phone_that_changes_its_seat_in_mid_deal_is_asked_for_that_hand(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Cili", names=("Anna", "Béla", "Cili"))
    anna.went_out("Béla")
    bela.enter("5")
    bela.tap("Menu")
    bela.tap("My seat")
    bela.tap(bela("#seat [data-seat='0']"))
    expect(bela("#rows .row:has(.active) .player")).to_have_text("Anna")


def test_keeping_their_winner_keeps_the_cards_that_i_hold(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla")
    bela.context.set_offline(True)
    expect(bela("#sheet .when-offline")).to_be_visible()
    bela.went_out("Dani")
    anna.went_out("Cili")
    anna.enter("4", "6")
    bela.enter("K", "2", "3")
    bela.context.set_offline(False)
    bela.tap("Keep theirs")
    all_show([anna, bela], 4, 10, 0, 6)


def test_whoever_goes_out_is_not_offered_an_empty_table(phone):
    phone.start(("Anna", "Béla"), game="danish")
    phone.went_out("Anna")
    expect(phone("#advance")).to_have_text("Next: Béla")
    phone.advance()
    expect(phone("#advance")).to_have_text("Nothing on the table")
    phone.advance()
    phone.enter("K")
    expect(phone("#advance")).to_have_text("Enter what Anna laid")


def test_a_phone_that_tapped_another_winner_is_told_so(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla")
    bela.context.set_offline(True)
    bela.went_out("Béla")
    anna.went_out("Anna")
    expect(anna("#entry")).to_be_visible()
    anna.enter("2", "3")
    bela.context.set_offline(False)
    expect(bela("#entry-outcome")).to_have_text("Out on another phone: Anna")


def test_one_who_turns_out_not_to_have_won_is_given_the_keys(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"))
    anna.went_out("Anna")
    bela("#went-out").select_option(label="Béla")
    anna.enter("K")
    all_show([anna, bela], 10, 0)


def test_a_hand_that_was_shortened_and_put_aside_is_kept_when_the_deal_is_recorded(new_phone):
    keeper, dani = sit_down(new_phone, None, "Dani")
    keeper.went_out("Anna")
    keeper.enter("K 7", "3")
    keeper.tap("Enter hands")
    keeper.tap(keeper.row("Béla").locator(".sum"))
    keeper.keys("erase")
    keeper.page.go_back()
    dani.enter("5")
    expect(keeper("#resume")).to_have_text("Look at your unsent cards for deal 1")
