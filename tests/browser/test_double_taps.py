"""The second half of a double tap never hits what the first has brought up."""

from playwright.sync_api import expect

from tests.browser.table import sit_down


def test_a_double_tap_neither_doubles_a_deal_nor_hits_the_next_screen(phone):
    phone.start(("Anna", "Béla", "Cili"))
    phone.went_out("Anna")
    phone.enter("K")
    phone.keys("5")
    phone.double_tap(phone("#advance"))
    phone.shows_totals(0, 10, 5)
    expect(phone("#scores tr[data-deal]")).to_have_count(1)
    expect(phone("#entry")).to_be_hidden()


def test_a_double_tap_on_cancelling_a_deal_starts_no_other(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"))
    anna.went_out("Anna")
    expect(bela("#entry")).to_be_visible()
    anna.advance()
    anna.double_tap(anna("[data-do=drop]"))
    expect(anna("#new-deal")).to_be_visible()


def test_a_double_tap_in_a_dialog_does_not_reach_the_sheet_below(phone):
    phone.start()
    for _ in range(6):
        phone.play("Anna", "2", "3", "4")
    phone.tap("Menu")
    phone.double_tap(phone("#menu [data-do=seat]"))
    expect(phone("#seat")).to_be_visible()
    phone.double_tap(phone("#seat [data-seat='0']"))
    expect(phone("#seat")).to_be_hidden()
    expect(phone("#entry")).to_be_hidden()


def test_a_page_that_has_just_opened_takes_no_tap(phone):
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(1)
    phone.start()
    phone.page.evaluate("document.adoptedStyleSheets = []")
    box = phone("#new-deal [data-out]").last.bounding_box()
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone("#entry")).to_be_hidden()
    phone.page.clock.resume()
    phone.play("Anna", "2", "3", "4")
