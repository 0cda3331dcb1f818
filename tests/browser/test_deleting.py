"""What deleting a deal or a partie does to the entries that are under way."""

from playwright.sync_api import expect

from tests.browser.table import all_show, sit_down


def test_a_deleted_partie_shows_its_deals_without_offering_to_save(phone):
    phone.start()
    phone.play("Anna", "2", "3", "4")
    phone.menu("Delete the partie")
    phone.tap(phone.score(1, 1))
    expect(phone("#entry-outcome")).to_have_text("This partie has been deleted.")
    expect(phone("#advance")).to_be_hidden()
    phone.tap("Back")
    expect(phone("#sheet")).to_be_visible()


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


def test_an_open_entry_takes_its_new_number_when_an_earlier_deal_is_deleted(new_phone):
    one, other = sit_down(new_phone, None, None, names=("Anna", "Béla"))
    one.play("Anna", "K")
    all_show([one, other], 0, 10)
    one.went_out("Anna")
    expect(one("#entry-title")).to_have_text("Deal 2")
    other.tap(other.score(1, 1))
    other.tap("Delete this deal")
    expect(one("#entry-title")).to_have_text("Deal 1")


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


def test_a_correction_that_was_put_aside_says_when_its_deal_is_gone(phone):
    phone.start(("Anna", "Béla"))
    phone.play("Anna", "K")
    phone.tap(phone.score(1, 1))
    phone.keys("4")
    phone.page.go_back()
    phone.tap("Menu")
    phone.tap(phone("#menu [data-do=undo]"))
    phone.tap("Look at your correction of a deleted deal")
    expect(phone("#entry-outcome")).to_have_text("This deal has been deleted")
