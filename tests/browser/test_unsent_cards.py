"""A deal is recorded while a phone still holds cards of it."""

from playwright.sync_api import expect

from tests.browser.table import all_show, sit_down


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


def begun_offline(new_phone, typed):
    """Béla's phone is cut off, so he taps the winner himself, and Anna enters K 5 for him."""
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla", "Cili"))
    bela.context.set_offline(True)
    expect(bela("#sheet .when-offline")).to_be_visible()
    bela.went_out("Anna")
    bela.enter(typed)
    anna.went_out("Anna")
    anna.enter("3")
    anna.tap("Enter hands")
    anna.enter("K 5")
    all_show([anna], 0, 15, 3)
    bela.context.set_offline(False)
    return anna, bela


def test_an_entry_begun_offline_closes_when_the_same_has_been_recorded(new_phone):
    all_show(begun_offline(new_phone, "K 5"), 0, 15, 3)


def test_an_entry_begun_offline_makes_way_for_the_next_deal_when_its_own_is_recorded(new_phone):
    anna, bela = begun_offline(new_phone, "7 8")
    expect(bela.row("Béla")).to_contain_text("On the sheet: 15.")
    anna.went_out("Cili")
    anna.enter("2")
    expect(bela("#entry-title")).to_have_text("Deal 2")
    bela.enter("9")
    all_show([anna, bela], 2, 24, 3, deals=2)
    expect(bela("#resume")).to_have_text("Look at your unsent cards for deal 1")
