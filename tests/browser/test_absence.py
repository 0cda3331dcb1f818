"""Players who come late, leave, or come back."""

from playwright.sync_api import expect

from tests.browser.phone import NAMES
from tests.browser.table import all_show, sit_down


def come_back_after_a_deal(phone):
    phone.start(NAMES[:3])
    link = phone.link
    for button in ("leave", "return"):
        phone.page.goto(f"{link}/players/1")
        phone.go(phone(f"[value={button}]"))
        if button == "leave":
            phone.play("Anna", "K")
            phone.shows_totals(0, 0, 10)
    expect(phone("#tip")).to_contain_text("For a place, Béla must have an agreed figure")
    phone.tap(phone.score(1, 1))


def test_a_player_who_comes_back_gets_a_place_by_an_agreed_figure(phone):
    come_back_after_a_deal(phone)
    phone.tap("Use the average of the others: 5")
    phone.advance()
    phone.shows_totals(0, 5, 10)
    expect(phone("#scores thead small")).to_have_text(["leads", "+5", "+10"])


def test_a_player_who_was_marked_as_away_may_have_played_after_all(phone):
    come_back_after_a_deal(phone)
    phone.tap("Did play: enter the cards")
    phone.enter("7")
    phone.shows_totals(0, 7, 10)


def test_a_deal_that_waited_only_for_a_leaver_asks_to_be_saved(new_phone):
    host, _ = sit_down(new_phone, None, "Cili", names=NAMES[:3])
    host.play("Anna", "K")
    expect(host("#open-deal")).to_contain_text("Waiting for Cili")
    host.page.goto(f"{host.link}/players/2")
    host.go(host("[value=leave]"))
    host.tap("Look and save")
    host.advance()
    all_show([host], 0, 10, 0)


def test_a_player_added_in_the_middle_of_a_deal_can_join_from_the_next(new_phone):
    phones = host, cili = sit_down(new_phone, None, "Cili", names=NAMES[:3])
    host.went_out("Cili")
    host.enter("K K", "5")
    host.play("Anna", "5")
    host.page.goto(f"{host.link}/players")
    host.fill(name="Dani")
    host.go("Add")
    expect(cili.row("Dani")).to_be_visible()
    cili.enter("K K K")
    expect(host("#open-deal")).to_contain_text("Waiting for Dani")
    host.tap("Enter hands")
    host.tap("Joins from the next deal")
    host.advance()
    all_show(phones, 20, 10, 30, 30, deals=2)
    expect(host("#scores thead small")).to_have_text(["+10", "leads", "+20", "+20"])


def arrive_after_a_deal(phone, *names, **start):
    phone.start(NAMES[:2])
    phone.play("Anna", "K K")
    phone.shows_totals(0, 20)
    for name in names:
        phone.page.goto(f"{phone.link}/players")
        phone.fill(name=name, **start)
        phone.go("Add")


def test_a_late_start_stands_for_the_deals_before_it_however_they_are_looked_at(phone):
    arrive_after_a_deal(phone, "Cili")
    phone.tap(phone.score(1, 2))
    expect(phone.row("Cili")).to_contain_text("The late start stands for this deal")
    phone.tap("Did play: enter the cards")
    phone.option("Cili", "Sat out")
    expect(phone("[data-do=average]")).to_have_count(0)
    phone.advance()
    all_show([phone], 0, 20, 20)
    expect(phone("#scores thead small")).to_have_text(["leads", "+20", "+20"])


def test_the_average_is_offered_though_another_player_missed_the_deal_too(phone):
    arrive_after_a_deal(phone, "Cili", "Dani", starts_from="zero")
    phone.tap(phone.score(1, 2))
    phone.tap("Use the average of the others: 10")
    phone.advance()
    phone.shows_totals(0, 20, 10, 0)


def test_a_newcomer_who_is_in_a_waiting_deal_has_joined(phone):
    arrive_after_a_deal(phone, "Cili")
    phone.context.set_offline(True)
    phone.play("Anna", "2", "3")
    phone.went_out("Anna")
    expect(phone.row("Cili")).to_be_visible()
    expect(phone("[data-do=not-yet]")).to_have_count(0)


def test_the_phone_of_a_player_who_has_left_is_not_asked_for_a_hand(new_phone):
    host, cili = sit_down(new_phone, None, "Cili", names=NAMES[:3])
    host.page.goto(f"{host.link}/players/2")
    host.go(host("[value=leave]"))
    host.went_out("Anna")
    expect(cili("#open-deal")).to_contain_text("Waiting for Béla")
    cili.page.wait_for_timeout(300)
    assert cili("#entry").is_hidden()


def test_a_forgotten_deal_may_be_from_before_a_late_arrival(phone):
    arrive_after_a_deal(phone, "Cili")
    phone.play("Anna", "2", "3")
    phone.tap(phone.score(2, 1))
    phone.tap("Put a forgotten deal before it")
    phone.tap("Anna")
    phone.enter("K")
    phone.tap("Joins from the next deal")
    phone.advance()
    all_show([phone], 0, 32, 33, deals=3)


def test_a_forgotten_deal_may_be_from_before_someone_left(phone):
    phone.start(NAMES[:3])
    phone.play("Anna", "2", "3")
    phone.shows_totals(0, 2, 3)
    phone.page.goto(f"{phone.link}/players/2")
    phone.go(phone("[value=leave]"))
    phone.play("Anna", "4")
    phone.tap(phone.score(2, 1))
    phone.tap("Put a forgotten deal before it")
    phone.tap("Cili")
    phone.enter("K", "K")
    all_show([phone], 10, 16, 3, deals=3)


def test_the_average_leaves_out_a_player_who_has_left(phone):
    phone.start()
    phone.page.goto(f"{phone.link}/players/3")
    phone.go(phone("[value=leave]"))
    phone.went_out("Anna")
    phone.keys("K K K")
    phone.option("Cili", "Sat out")
    expect(phone("[data-do=average]")).to_have_text("Use the average of the others: 15")


def test_the_cards_come_back_when_sat_out_was_a_slip(new_phone):
    phone = new_phone()
    phone.start(("Anna", "Béla", "Cili"))
    phone.went_out("Anna")
    phone.keys("K Q")
    phone.option("Béla", "Sat out")
    phone.option("Béla", "Sat out")
    phone.enter("7", "2")
    phone.shows_totals(0, 27, 2)
