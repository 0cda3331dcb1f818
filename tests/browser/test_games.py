from playwright.sync_api import expect

from tests.browser.table import sit_down

PLAYERS = ("Anna", "Béla", "Cili")


def test_a_partie_of_rablo_with_jokers_a_long_hand_and_a_blocked_deal(phone):
    phone.start(PLAYERS, game="rablo", deals=3)
    expect(phone("[data-dealer]:visible")).to_have_text("Anna deals 5 each · Béla starts")
    phone.play("Béla", "JK 2 2 3 3 4 4 5 5 6 6 7", "A")
    phone.play("Anna", "K", "9", romi=True)
    phone.tap("Nobody")
    phone.enter("4", "JK", "Q Q")
    phone.shows_totals(71, 55, 65)
    expect(phone(".headline")).to_have_text("Béla wins by 10")


def test_a_partie_of_danish_rummy_by_loose_cards_totals_and_melds(phone):
    phone.start(PLAYERS, game="danish", score=150)
    phone.taps = 0
    phone.went_out("Anna")
    phone.enter("K K K A", "7 8 9", "JK 2")
    phone.tap("Nothing on the table")
    phone.enter("A Q")
    phone.shows_totals(45, -15, -25)
    assert phone.taps == 11 + 6

    phone.went_out("Anna")
    phone.option("Anna", "Add a meld")
    phone.keys("KD JK 2D")
    expect(phone.row("Anna")).to_contain_text("The joker is A♦")
    expect(phone.row("Anna")).to_contain_text("On the table: 40")
    phone.option("Anna", "Last discard")
    expect(phone("#entry-end")).to_contain_text("first round")
    phone.enter("3D")
    phone.tap("Total")
    phone.enter(30, 5, 0, 20)
    expect(phone.row("Anna")).to_contain_text("3♦")
    expect(phone.row("Anna").locator(".verdict.no")).to_have_count(1)
    phone.enter("erase 9C")
    phone.shows_totals(85, 10, -45)

    phone.play("Béla", 80, 10, 20, 15, 5)
    expect(phone(".headline")).to_have_text("Anna wins by 125")


def test_melds_take_the_place_of_loose_table_cards_and_never_count_beside_them(phone):
    phone.start(PLAYERS[:2], game="danish")
    phone.went_out("Anna")
    phone.enter("7 8 9", "K K K")
    phone.keys("2")
    phone.tap("Add melds for Anna")
    phone.keys("7H 8H 9H")
    phone.tap("Undo")
    phone.advance()
    expect(phone.row("Anna")).to_contain_text("The table is entered twice")
    phone.enter("erase erase erase")
    phone.shows_totals(15, 25)


def test_the_hungarian_pack_has_its_own_keys(phone):
    phone.start(PLAYERS, pack="hungarian")
    phone.went_out("Anna")
    expect(phone(".ranks button")).to_have_text(
        ["VII", "VIII", "IX", "X", "under", "over", "king", "ace", "⌫"]
    )
    phone.enter("7 J", "A")
    phone.shows_totals(0, 17, 11)


def test_house_rules_are_kept_under_a_name_and_a_change_shows_its_effect_first(phone):
    phone.start(PLAYERS, romi_bonus=50, unopened_penalty=100, keep_as="Grandma’s")
    phone.went_out("Anna")
    phone.tap(phone("#romi"))
    phone.option("Béla", "Laid nothing")
    phone.enter("5")
    phone.shows_totals(0, 150, 55)

    phone.menu("Change the rules or the end")
    phone.tap(phone("summary"))
    phone.fill(romi_bonus=10)
    phone.tap("Show what it does")
    expect(phone("#effect tr").nth(2).locator("td")).to_have_text(["150", "110"])
    phone.go("Apply")
    phone.shows_totals(0, 110, 15)

    phone.page.goto("/")
    phone("[name=game]").select_option(label="Grandma’s")
    expect(phone("[name=romi_bonus]")).to_have_value("50")


def test_rummy_500_asks_which_loose_aces_start_a_run(phone):
    phone.start(PLAYERS[:2], game="rummy-500")
    phone.went_out("Anna")
    phone.enter("A 2 3 Q K A")
    phone.keys(1)
    expect(phone.row("Anna").locator(".sum").first).to_have_text("41")
    phone.advance()
    phone.enter("A")
    phone.tap("No ace starts a run")
    phone.enter("A")
    phone.shows_totals(41, 0)

    phone.tap(phone.score(1, 0))
    phone.enter("erase erase erase", 1)
    phone.shows_totals(6, 0)
    phone.tap(phone.score(1, 0))
    phone.enter("erase erase erase 7 8 9")
    phone.shows_totals(24, 0)


def test_the_aces_are_asked_about_when_a_table_is_entered_for_another_phone(new_phone):
    host, anna = sit_down(new_phone, None, "Anna", names=PLAYERS[:2], game="rummy-500")
    anna.context.set_offline(True)
    host.went_out("Anna")
    host.enter("K K K")
    host.keys("2")
    host.tap(host.row("Anna").locator("button.field"))
    host.enter("A 2 3", 1)
    host.shows_totals(6, 28)


def test_a_refusal_puts_the_cursor_with_the_cards_that_it_marks(phone):
    phone.start(PLAYERS[:2], game="danish")
    phone.went_out("Béla")
    phone.enter("2 A A A", "K", "3 A A")
    expect(phone(".overrule")).to_be_visible()
    phone.enter("erase")
    phone.shows_totals(25, 35)


def test_a_quick_table_that_melds_have_replaced_is_said_not_to_count(phone):
    phone.start(("Anna", "Béla"), game="danish")
    phone.went_out("Anna")
    phone.keys("K K K")
    phone.tap("More for Anna")
    expect(phone("[data-do=layoffs]")).to_have_count(0)
    phone.option("Anna", "Add a meld")
    expect(phone.row("Anna")).to_contain_text("The 30 entered before no longer counts.")
    phone.option("Anna", "Lay-offs")
    phone.keys("8H")
    expect(phone.row("Anna")).to_contain_text("On the table: 5")


def test_a_waiting_deal_counts_the_melds_of_a_table_that_scores(phone):
    phone.start(("Anna", "Béla"), game="danish")
    phone.context.set_offline(True)
    phone.went_out("Anna")
    phone.enter("K K K")
    phone.option("Béla", "Add a meld")
    phone.enter("AS AH AD", "Q")
    expect(phone(".waiting")).to_contain_text("Anna 30 out · Béla 45 − 10")
