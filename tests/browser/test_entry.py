import pytest
from playwright.sync_api import expect


@pytest.fixture
def phone(phone):
    phone.start(("Anna", "Béla", "Cili"))
    return phone


def test_a_half_entered_deal_outlasts_a_reload_a_rotation_and_a_closed_tab(phone):
    link = phone.link
    phone.went_out("Anna")
    phone.enter("K 7")
    phone.keys("5")
    phone.page.reload()
    phone.keys("3")
    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.keys("2")
    phone.page.close()
    phone.new_tab()
    phone.page.goto(link)
    phone.enter("A")
    phone.shows_totals(0, 17, 21)


def test_back_leaves_the_entry_for_the_sheet_and_keeps_it(phone):
    phone.went_out("Anna")
    phone.keys("K")
    phone.page.go_back()
    phone.tap("Go on with deal 1")
    phone.enter("2", "3")
    phone.shows_totals(0, 12, 3)
    phone.page.wait_for_timeout(200)
    phone.page.go_back()
    expect(phone("#start")).to_be_visible()


def test_a_cancelled_entry_can_be_brought_back(phone):
    phone.went_out("Anna")
    phone.enter("K")
    phone.keys("9")
    phone.tap("Cancel")
    expect(phone("#new-deal")).to_be_visible()
    phone.tap("Undo")
    phone.enter("2")
    phone.shows_totals(0, 10, 11)


def test_a_cancelled_deal_leaves_nothing_behind_for_the_next(phone):
    phone.went_out("Anna")
    phone.enter("K")
    phone.tap("Cancel")
    phone.play("Cili", "4", "5")
    phone.shows_totals(4, 5, 0)


def test_a_forgotten_player_never_scores_nothing(phone):
    phone.went_out("Anna")
    phone.advance()
    phone.keys("5")
    phone.advance()
    expect(phone("#advance")).to_have_text("Enter Béla’s hand")
    expect(phone("#advance")).to_be_disabled()


def test_the_wrong_winner_is_changed_without_losing_a_hand(phone):
    phone.went_out("Anna")
    phone.enter("K")
    phone("#went-out").select_option(label="Cili")
    phone.enter("4")
    phone.shows_totals(4, 10, 0)


def test_a_correction_keeps_the_romi_bonus_once(phone):
    phone.play("Anna", "K 7", "5", romi=True)
    phone.tap(phone.score(1, 1))
    expect(phone.row("Béla")).to_contain_text("17 + 25 römi")
    phone.tap(phone.row("Béla").locator(".card").first)
    phone.enter("erase 2")
    phone.shows_totals(0, 34, 30)
    phone.tap(phone.score(1, 0))
    phone.tap(phone("#romi"))
    phone.advance()
    phone.shows_totals(0, 9, 5)


def test_the_table_may_overrule_a_refusal(phone):
    phone.prefer_totals()
    phone.went_out("Anna")
    phone.enter(1, 5)
    expect(phone.row("Béla")).to_contain_text("No hand in this game adds up to 1")
    phone.tap("Overrule: record it as it is")
    phone.shows_totals(0, 1, 5)
    expect(phone("#scores abbr")).to_have_attribute("title", "overruled")


def test_a_deal_is_undone_deleted_brought_back_and_put_in_its_place(phone):
    phone.play("Anna", "2", "3")
    phone.tap("Undo")
    phone.shows_totals(0, 0, 0)
    phone.play("Anna", "4", "5")
    phone.tap(phone.score(1, 1))
    phone.tap("Delete this deal")
    phone.shows_totals(0, 0, 0)
    phone.tap("Undo")
    phone.shows_totals(0, 4, 5)

    phone.tap(phone.score(1, 1))
    phone.tap("Put a forgotten deal before it")
    phone.page.keyboard.press("Enter")
    phone.page.reload()
    phone.tap("Béla")
    phone.enter("K", "A")
    phone.shows_totals(10, 4, 16)
    expect(phone.score(1, 1)).to_have_text("out")


def test_a_forgotten_deal_may_have_nobody_out(phone):
    phone.play("Anna", "4", "5")
    phone.tap(phone.score(1, 1))
    phone.tap("Put a forgotten deal before it")
    phone.tap("Nobody")
    phone.enter("2", "3", "K")
    phone.shows_totals(2, 7, 15)
    expect(phone.score(2, 0)).to_have_text("out")


def test_a_player_who_sits_out_is_offered_the_average(phone):
    phone.went_out("Anna")
    phone.option("Cili", "Sat out")
    phone.keys("K 5")
    phone.tap("Use the average of the others: 8")
    phone.advance()
    phone.shows_totals(0, 15, 8)


def test_ten_loose_cards_prove_a_romi(phone):
    phone.went_out("Anna")
    phone.tap(phone("#romi"))
    phone.enter("2")
    phone.keys("3")
    phone.tap("Add melds for Anna")
    phone.keys("KS 7H 2C 9H KD 3C 8H KH 4C 10H")
    phone.tap("Sort into melds")
    expect(phone.row("Anna").locator(".verdict.yes")).to_have_count(3)
    phone.advance()
    phone.shows_totals(0, 27, 28)


def test_a_deal_is_entered_by_keyboard_alone_and_announced(phone):
    keyboard = phone.page.keyboard
    while phone(":focus").count() == 0 or phone(":focus").get_attribute("data-out") != "1":
        keyboard.press("Tab")
    keyboard.press("Enter")
    keyboard.type("k10a9")
    keyboard.press("Backspace")
    expect(phone("#announcer")).to_have_text("Anna 31")
    keyboard.press("Enter")
    keyboard.type("7q")
    keyboard.press("Enter")
    phone.shows_totals(31, 0, 17)
    expect(phone("#announcer")).to_have_text("Anna 31 +31, Béla 0 leads, Cili 17 +17")


def test_a_card_can_be_erased_after_a_cancel_is_undone(phone):
    phone.start()
    phone.went_out("Anna")
    phone.enter("2")
    phone.tap("Cancel")
    phone.tap("Undo")
    phone.keys("K erase")
    phone.enter("3", "4")
    phone.shows_totals(0, 2, 3, 4)


def test_back_from_a_refused_deal_offers_to_go_on_with_it_and_not_a_second_one(phone):
    phone.prefer_totals()
    phone.went_out("Anna")
    phone.enter(1, 20)
    expect(phone(".overrule")).to_be_visible()
    phone.page.go_back()
    expect(phone("#new-deal")).to_be_hidden()
    phone.tap("Go on with deal 1")
    phone.enter(12)
    phone.shows_totals(0, 12, 20)
    expect(phone(".waiting")).to_have_count(0)


def test_the_entry_says_when_the_connection_is_gone(phone):
    phone.went_out("Anna")
    phone.context.set_offline(True)
    expect(phone("#entry .when-offline")).to_be_visible()


def test_the_last_line_stays_in_sight_when_the_sheet_gets_less_room_or_a_penalty(phone):
    for _ in range(6):
        phone.play("Anna", "2", "3")
    phone.shows_totals(0, 12, 18)
    phone.page.set_viewport_size({"width": 390, "height": 560})
    expect(phone("#scores tr").last).to_be_in_viewport(ratio=0.9)
    phone.menu("Penalty or bonus")
    phone.fill(points=5)
    phone.go(phone("button.main"))
    expect(phone("#scores .extra")).to_be_in_viewport(ratio=0.9)


def test_the_keyboard_follows_the_caret_to_a_refused_hand(phone):
    phone.went_out("Anna")
    phone.page.keyboard.type("999999999\n74\n")
    expect(phone(".row:has(.no) .field").first).to_be_focused()
    phone.page.keyboard.press("Backspace")
    phone.page.keyboard.press("Enter")
    phone.shows_totals(0, 72, 11)


def test_a_waiting_deal_opens_like_a_recorded_one(phone):
    phone.prefer_totals()
    phone.context.set_offline(True)
    expect(phone("#sheet .when-offline")).to_be_visible()
    phone.play("Anna", 12, 3)
    phone.tap(phone(".waiting"))
    expect(phone("#advance")).to_have_text("Done")
    phone.enter(8)
    phone.context.set_offline(False)
    phone.shows_totals(0, 12, 8)


def test_enter_moves_on_after_typing_whatever_button_was_used_last(phone):
    phone.went_out("Anna")
    phone("[data-mode=total]").press("Enter")
    phone.page.keyboard.type("25\n7\n")
    phone.shows_totals(0, 25, 7)
