"""The phones of a table stay together from one partie to the next."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import all_show, sit_down


def test_seated_phones_follow_into_the_next_partie(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"), deals=1)
    anna.went_out("Anna")
    bela.enter("K")
    anna.go("Play again")
    anna.went_out("Anna")
    bela.page.wait_for_url(anna.page.url)
    bela.enter("5")
    all_show([anna, bela], 0, 5)
    bela.page.go_back()
    expect(bela("#next-partie")).to_be_visible()
    bela.page.wait_for_timeout(500)
    expect(bela(".headline")).to_have_text("Anna wins by 10")


@pytest.fixture
def too_soon(new_phone):
    """Two seats and a scoreboard, just after "Play again"."""
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"), deals=1)
    anna.go("Invite")
    anna.go("To watch")
    television = new_phone(size=(1280, 720))
    television.page.goto(anna("#link").input_value())
    anna.go("Back")
    anna.went_out("Anna")
    bela.enter("K")
    all_show([anna, bela, television], 0, 10)
    anna.go("Play again")
    all_show([anna, bela, television], 0, 0, deals=0)
    return anna, bela, television


def play_on(phone):
    phone.page.go_back()
    phone.go("Play on")
    phone.fill(deals=2)
    phone.go("Apply")


def test_playing_on_instead_brings_every_phone_back(too_soon):
    anna, bela, _ = too_soon
    play_on(anna)
    all_show(too_soon, 0, 10)
    anna.went_out("Anna")
    bela.enter("5")
    all_show(too_soon, 0, 15, deals=2)
    anna.go("Play again")
    all_show(too_soon, 0, 0, deals=0)


def test_deleting_the_new_partie_brings_every_phone_back(too_soon):
    anna, bela, _ = too_soon
    anna.menu("Delete the partie")
    all_show(too_soon, 0, 10)
    bela.go("Play again")
    all_show(too_soon, 0, 0, deals=0)


def test_a_phone_with_a_deal_for_the_new_partie_stays_there(too_soon):
    anna, bela, _ = too_soon
    bela.context.set_offline(True)
    expect(bela("#sheet .when-offline")).to_be_visible()
    bela.play("Anna", "7")
    play_on(anna)
    bela.context.set_offline(False)
    bela.go("Bring it back")
    bela.tap(bela(".waiting"))
    bela.advance()
    all_show([bela], 0, 7)


def test_a_phone_that_has_only_the_new_link_is_not_given_the_old_one(too_soon, new_phone):
    anna, _, _ = too_soon
    guest = new_phone()
    guest.page.goto(anna.link)
    play_on(anna)
    expect(guest("#outcome")).to_have_text("This partie has been deleted.")
    assert anna.link not in guest.page.content()


def test_a_deal_that_was_only_begun_does_not_keep_phones_in_the_new_partie(too_soon):
    anna, bela, _ = too_soon
    anna.went_out("Anna")
    expect(bela("#entry")).to_be_visible()
    anna.page.go_back()
    play_on(anna)
    all_show(too_soon, 0, 10)


def test_a_leavers_phone_has_no_seat_in_the_next_partie(new_phone):
    anna, cili = sit_down(new_phone, "Anna", "Cili", names=("Anna", "Béla", "Cili"), deals=1)
    anna.page.goto(f"{anna.link}/players/2")
    anna.go("Leaves the partie")
    anna.page.goto(anna.link)
    anna.play("Anna", "K")
    anna.tap("Play again")
    all_show([anna], 0, 0, deals=0)
    cili.page.goto(anna.link)
    anna.went_out("Anna")
    expect(cili("#open-deal")).to_contain_text("Waiting for Béla")
    expect(cili("#seat-offer")).to_be_visible()


def test_a_seat_follows_once_its_waiting_deal_has_been_sent(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"), deals=1)
    bela.context.set_offline(True)
    bela.play("Anna", "5")
    anna.went_out("Anna")
    anna.advance()
    anna.tap("Enter hands")
    anna.enter("5")
    anna.tap("Play again")
    all_show([anna], 0, 0, deals=0)
    bela.context.set_offline(False)
    all_show([bela], 0, 0, deals=0)
