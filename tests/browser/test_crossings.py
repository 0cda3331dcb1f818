"""One phone changes something while another is entering, or out of reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import all_show, sit_down, store_but_cut_the_reply


@pytest.fixture
def pair(new_phone):
    return sit_down(new_phone, None, None)


def change_winner(phone, name):
    with phone.page.expect_response("**/deal"):
        phone("#went-out").select_option(label=name)


def undo_last(phone):
    phone.tap(phone(".bar .more"))
    phone.tap(phone("#menu [data-do=undo]"))


def test_a_seated_player_who_taps_the_winner_gets_their_own_hand_first(new_phone):
    [dani] = sit_down(new_phone, "Dani")
    dani.play("Anna", "4", "2", "3")
    all_show([dani], 0, 2, 3, 4)


def let_a_hand_arrive_under_the_cursor(anna, bela):
    anna.went_out("Anna")
    bela.tap("Enter hands")
    bela.enter("K 5")
    expect(anna.row("Béla").locator(".sum")).to_have_text("15")
    return anna


def test_a_hand_that_arrives_under_the_cursor_is_not_changed_unseen(pair):
    anna = let_a_hand_arrive_under_the_cursor(*pair)
    anna.keys("8 erase")
    expect(anna.row("Béla").locator(".sum")).to_have_text("15")
    anna.enter("8", "3", "4")
    anna.tap("Keep theirs")
    all_show(pair, 0, 15, 3, 4)


def test_a_hand_that_arrived_under_the_cursor_can_be_corrected_with_erase(pair):
    anna = let_a_hand_arrive_under_the_cursor(*pair)
    anna.enter("erase 6", "3", "4")
    all_show(pair, 0, 16, 3, 4)


def test_a_romi_that_is_marked_as_the_last_hand_comes_in_counts(pair):
    anna, bela = pair
    anna.went_out("Anna")
    bela.tap("Enter hands")
    anna.context.set_offline(True)
    anna.tap(anna("#romi"))
    bela.enter("2", "3", "4")
    bela.shows_totals(0, 2, 3, 4)
    anna.context.set_offline(False)
    all_show(pair, 0, 27, 28, 29)


def test_a_phone_that_missed_a_deal_keeps_the_one_it_is_entering_apart(pair):
    anna, bela = pair
    bela.context.set_offline(True)
    anna.play("Anna", "2", "3", "4")
    bela.went_out("Anna")
    bela.keys("9")
    with bela.page.expect_response("**/deal"):
        bela.context.set_offline(False)
    bela.enter("K", "5", "6")
    expect(bela("#conflict").get_by_text("Most of the figures differ")).to_be_visible()
    bela.tap("They are two deals: keep both")
    all_show(pair, 0, 21, 8, 10, deals=2)


def test_a_hand_for_a_cancelled_deal_does_not_land_in_the_next(new_phone):
    phones = anna, dani = sit_down(new_phone, None, "Dani")
    anna.went_out("Anna")
    dani.keys("K K")
    dani.context.set_offline(True)
    dani.advance()
    anna.tap("Cancel")
    anna.went_out("Béla")
    anna.enter("5", "6")
    expect(anna("#open-deal")).to_contain_text("Waiting for Dani")
    dani.context.set_offline(False)
    expect(dani("#entry-outcome:visible")).to_have_text("Béla went out")
    dani.enter("7")
    anna.shows_totals(5, 0, 6, 7)
    dani.tap(dani(".waiting").filter(has_text="deleted or cancelled"))
    dani.tap("Cancel")
    all_show(phones, 5, 0, 6, 7)


def test_the_next_deal_waits_for_one_that_is_still_open(new_phone):
    phones = anna, dani = sit_down(new_phone, "Anna", "Dani")
    anna.went_out("Anna")
    dani.keys("4")
    dani.context.set_offline(True)
    dani.advance()
    dani.play("Anna", "9", "K", "Q")
    dani.context.set_offline(False)
    expect(anna.row("Dani").locator(".sum")).to_have_text("4")
    anna.enter("2", "3")
    all_show(phones, 0, 12, 13, 13, deals=2)


def test_an_erased_hand_is_not_recorded(phone):
    phone.start()
    phone.went_out("Anna")
    phone.enter("K", "3")
    phone.tap(phone.row("Béla").locator("button.field"))
    phone.keys("erase")
    phone.tap(phone.row("Dani").locator("button.field"))
    with phone.page.expect_response("**/deal") as shared:
        phone.enter("4")
    assert shared.value.json()["status"] == "open"
    phone.enter("2")
    all_show([phone], 0, 2, 3, 4)


def test_waiting_deals_can_be_changed_or_not_and_undo_takes_back_the_one_it_names(phone):
    phone.start()
    phone.context.set_offline(True)
    phone.play("Anna", "2", "3", "4")
    phone.play("Béla", "5", "6", "7")
    phone.tap(phone(".waiting").first)
    phone.enter("K")
    phone.tap(phone(".waiting").first)
    phone.keys("A")
    phone.tap("Cancel")
    phone.context.set_offline(False)
    expect(phone("#toast")).to_contain_text("Deal 2 saved")
    phone.tap("Undo")
    all_show([phone], 0, 2, 3, 14)


def test_a_waiting_deal_is_recorded_without_a_player_who_arrived_meanwhile(pair):
    anna, bela = pair
    anna.play("Anna", "2", "3", "4")
    anna.shows_totals(0, 2, 3, 4)
    anna.context.set_offline(True)
    anna.play("Anna", "K", "K", "K")
    bela.menu("Players and dealer")
    bela.fill(name="Eva")
    bela.go("Add")
    anna.context.set_offline(False)
    all_show(pair, 0, 12, 13, 14, 14, deals=2)


def test_a_conflict_ends_when_the_other_version_is_undone(pair):
    anna, bela = pair
    bela.context.set_offline(True)
    anna.play("Anna", "2", "3", "4")
    bela.play("Béla", "9", "3", "K")
    bela.context.set_offline(False)
    expect(bela("#conflict")).to_be_visible()
    undo_last(anna)
    all_show(pair, 9, 0, 3, 10)
    expect(bela("#conflict")).to_be_hidden()


def test_a_deal_past_the_end_stays_on_the_phone_until_the_table_plays_on(phone):
    phone.start(deals=1)
    phone.context.set_offline(True)
    phone.play("Anna", "2", "3", "4")
    expect(phone("#waiting")).to_contain_text("All the agreed deals have been played")
    phone.play("Béla", "K", "6", "7")
    phone.context.set_offline(False)
    expect(phone(".waiting")).to_contain_text(["The partie is over"])
    expect(phone(".waiting")).to_be_in_viewport()
    expect(phone(".headline")).to_have_text("Anna wins by 2")
    phone.go("Play on")
    phone.go("Apply")
    all_show([phone], 10, 2, 9, 11, deals=2)


def test_a_hand_left_from_a_cancelled_deal_does_not_hold_up_the_next(new_phone):
    anna, dani = sit_down(new_phone, None, "Dani")
    anna.went_out("Anna")
    dani.keys("K")
    dani.context.set_offline(True)
    dani.advance()
    anna.tap("Cancel")
    anna.went_out("Béla")
    anna.enter("5", "6")
    dani.context.set_offline(False)
    expect(dani("#entry-outcome:visible")).to_have_text("Béla went out")
    dani.enter("7")
    dani.shows_totals(5, 0, 6, 7)
    dani.play("Anna", "4", "2", "3")
    anna.shows_totals(5, 2, 9, 11)


def test_a_deal_that_waited_behind_a_conflict_goes_to_the_end(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None)
    bela.context.set_offline(True)
    anna.play("Anna", "2", "3", "4")
    bela.play("Anna", "2", "3", "5")
    anna.play("Anna", "K", "K", "K")
    # Polls get through before the write does.
    bela.page.route("**/deal", lambda route: route.abort())
    bela.context.set_offline(False)
    bela.shows_totals(0, 12, 13, 14)
    bela.play("Béla", "5", "6", "7")
    bela.page.unroute("**/deal")
    bela.tap("Keep theirs")
    all_show(phones, 5, 12, 19, 21, deals=3)


def test_a_winner_picked_by_mistake_does_not_wipe_that_players_hand(new_phone):
    phones = anna, bela, dani = sit_down(new_phone, "Anna", "Béla", "Dani")
    anna.went_out("Anna")
    bela.enter("K")
    expect(anna.row("Béla").locator(".sum")).to_have_text("10")
    change_winner(anna, "Béla")
    expect(dani("#entry-outcome")).to_have_text("Béla went out")
    change_winner(anna, "Cili")
    expect(dani.row("Béla").locator(".sum")).to_have_text("10")
    anna.enter("2")
    expect(anna("#sheet")).to_be_visible()
    dani.enter("4")
    all_show(phones, 2, 10, 0, 4)


def test_a_romi_marked_after_a_lost_reply_counts(new_phone):
    phones = anna, bela = sit_down(new_phone, None, None)
    anna.went_out("Anna")
    anna.enter("2")
    bela.tap("Enter hands")
    expect(bela.row("Béla").locator(".sum")).to_have_text("2")
    bela.tap(bela.row("Dani").locator("button.field"))
    anna.page.route("**/p/*", lambda route: route.abort())
    with bela.page.expect_response("**/deal"):
        bela.enter("4")
    anna.page.route("**/deal", store_but_cut_the_reply)
    anna.enter("3")
    bela.shows_totals(0, 2, 3, 4)
    anna.page.unroute("**/deal")
    anna.page.route("**/deal", lambda route: route.abort())
    anna.page.unroute("**/p/*")
    expect(anna.row("Dani").locator(".sum")).to_have_text("4")
    anna.tap(anna("#romi"))
    anna.page.unroute("**/deal")
    # Long enough for a retry, which must not pass for having saved the römi.
    anna.page.wait_for_timeout(2000)
    anna.advance()
    all_show(phones, 0, 27, 28, 29)


def test_a_failed_poll_does_not_make_a_shared_deal_look_cancelled(phone):
    phone.start()
    held = []

    def wait_for_poll(number):
        for _ in range(300):
            if len(held) >= number:
                return
            phone.page.wait_for_timeout(50)
        pytest.fail("The phone has stopped polling.")

    phone.page.route("**/p/*", lambda route: held.append(route))
    wait_for_poll(1)
    phone.went_out("Anna")
    # The second brings the shared deal, and is overtaken by a third that fails.
    wait_for_poll(2)
    held[0].abort()
    wait_for_poll(3)
    held[2].abort()
    phone.page.wait_for_timeout(50)
    held[1].continue_()
    expect(phone("#open-deal")).to_be_attached()
    expect(phone("#entry")).to_be_visible()


def test_the_entry_closes_on_the_phone_that_changed_the_winner(new_phone):
    phones = tablet, anna = sit_down(new_phone, None, "Anna")
    tablet.went_out("Cili")
    expect(anna("#entry")).to_be_visible()
    change_winner(tablet, "Béla")
    expect(anna("#entry-outcome")).to_have_text("Béla went out")
    anna.tap("Cancel")
    anna.tap("Enter hands")
    anna.enter("2", "3", "4")
    all_show(phones, 2, 0, 3, 4)


def test_a_refused_waiting_deal_outlasts_leaving_it_and_its_deletion_can_be_undone(phone):
    phone.start()
    phone.context.set_offline(True)
    phone.play("Anna", "A A A A A A A A A", "3", "4")
    phone.play("Béla", "5", "6", "7")
    phone.context.set_offline(False)
    expect(phone(".waiting")).to_contain_text(["Not recorded", "Waits for the deal before it"])
    phone.tap(phone(".waiting").first)
    expect(phone("[data-do=overrule]")).to_be_in_viewport()
    phone.tap("Back")
    phone.tap(phone(".waiting").filter(has_text="Not recorded"))
    phone.tap("Delete this deal")
    phone.shows_totals(5, 0, 6, 7)
    phone.tap("Undo")
    phone.keys("erase")
    phone.advance()
    phone.tap("They are two deals: keep both")
    all_show([phone], 5, 88, 9, 11, deals=2)


def test_a_hand_that_is_half_typed_keeps_the_cursor_when_the_winner_is_corrected(phone):
    phone.start()
    phone.went_out("Béla")
    phone.keys("K")
    change_winner(phone, "Dani")
    phone.enter("6", "7", "9")
    all_show([phone], 16, 7, 9, 0)


def test_a_deal_that_waited_is_kept_beside_the_next_which_is_open(pair):
    anna, bela = pair
    bela.context.set_offline(True)
    bela.play("Anna", "2", "3", "4")
    anna.went_out("Béla")
    anna.enter("5")
    expect(anna("#open-deal")).to_contain_text("Waiting for Cili and Dani")
    bela.context.set_offline(False)
    bela.tap("They are two deals: keep both")
    anna.shows_totals(0, 2, 3, 4)
    anna.enter("6", "7")
    all_show(pair, 5, 2, 9, 11, deals=2)


@pytest.mark.parametrize("missed_by", ["this phone", "the other"])
def test_a_deal_that_both_phones_have_counts_once_though_one_missed_the_deal_before(pair, missed_by):
    anna, bela = pair
    bela.context.set_offline(True)
    (anna if missed_by == "this phone" else bela).play("Anna", "2", "3", "4")
    for phone in pair:
        phone.play("Béla", "5", "6", "7")
    expect(anna(".waiting")).to_have_count(0)
    bela.context.set_offline(False)
    if missed_by == "the other":
        bela.tap("They are two deals: keep both")
    all_show(pair, 5, 2, 9, 11, deals=2)
    expect(bela.score(1, 0)).to_have_text("out")
