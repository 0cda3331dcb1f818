"""Forms, links and the back button, around the sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import NAMES


@pytest.fixture
def phone(phone):
    phone.start(NAMES[:3])
    return phone


def test_a_form_keeps_what_was_typed_through_trouble_and_back_skips_it_once_it_is_done(phone):
    phone.menu("Penalty or bonus")
    phone.fill(points="ten", note="Peeked")
    phone.tap("Add")
    expect(phone("[role=alert]")).to_contain_text("“ten” is not a whole number")
    phone.fill(points=10)
    phone.context.set_offline(True)
    phone.tap("Add")
    expect(phone("#toast")).to_contain_text("cannot be reached")
    phone.context.set_offline(False)
    phone.context.clear_cookies()
    phone.go("Add")
    expect(phone(".extra")).to_contain_text("+10Peeked")
    phone.page.go_back()
    expect(phone("#start")).to_be_visible()


def test_a_late_arrival_a_penalty_and_a_leaver_keep_their_scores(phone):
    phone.play("Anna", "K", "5")
    phone.menu("Players and dealer")
    phone.fill(name="Dani")
    phone.go("Add")
    phone.shows_totals(0, 10, 5, 10)
    phone.menu("Penalty or bonus")
    phone.fill(player=2, points=4, note="Peeked")
    phone.go("Add")
    phone.menu("Players and dealer")
    phone.go(phone(".list a").nth(1))
    phone.go("Leaves the partie")
    expect(phone("[data-dealer]:visible")).to_contain_text("Cili deals · Dani gets")
    phone.play("Dani", "A", "2")
    phone.shows_totals(11, 10, 11, 10)
    expect(phone("#scores th.leader")).to_contain_text("Dani")
    phone.go(phone(".extra a").filter(has_text="Late start"))
    phone.fill(starts_from="figure", figure=30)
    phone.go("Save")
    phone.shows_totals(11, 10, 11, 30)


def test_a_page_from_the_history_is_brought_up_to_date(phone):
    phone.page.goto("/")
    phone.go(phone(".list a"))
    phone.play("Anna", "K", "5")
    phone.shows_totals(0, 10, 5)
    phone.page.go_back()
    expect(phone(".list a")).to_contain_text("Béla 10")


def test_without_a_connection_a_link_leaves_the_sheet_in_place(phone):
    phone.context.set_offline(True)
    expect(phone("#sheet .when-offline")).to_be_visible()
    phone.tap("Referee")
    expect(phone("#toast")).to_contain_text("cannot be reached")
    expect(phone("#scores")).to_be_visible()


def test_a_faulty_house_rule_is_shown_together_with_the_reason(phone):
    phone.menu("Change the rules or the end")
    phone.tap(phone("summary"))
    phone.fill(romi_bonus="")
    phone.tap("Show what it does")
    expect(phone("[role=alert]")).to_be_in_viewport()
    expect(phone("[name=romi_bonus][aria-invalid]")).to_be_in_viewport()


def test_back_to_the_sheet_shows_it_as_it_was_left_and_keeps_the_entry(phone):
    phone.menu("Players and dealer")
    phone.fill(name="Dani")
    phone.go("Add")
    phone.play("Anna", "2", "3", "4")
    phone.shows_totals(0, 2, 3, 4)
    phone.went_out("Anna")
    phone.enter("5", "6")
    phone.keys("7")
    phone.page.go_back()
    phone.go("Referee")
    phone.page.route("**/p/*", lambda r: r.abort() if r.request.resource_type == "fetch" else r.continue_())
    phone.go("Back")
    phone.shows_totals(0, 2, 3, 4)
    phone.page.unroute("**/p/*")
    phone.tap("Go on with deal 2")
    expect(phone("#entry .no")).to_have_count(0)
    phone.advance()
    phone.shows_totals(0, 7, 9, 11)


def test_the_question_about_merging_goes_when_the_name_is_changed(phone):
    phone.start(("Cecilia", "Dani"))
    phone.page.goto("/")
    phone.go("History and standings")
    phone.go("Players")
    phone.fill(was="Cecilia", name="Cili")
    phone.tap("Rename")
    expect(phone("button.main")).to_have_text("Merge")
    phone.fill(name="Cecília")
    expect(phone("[role=alert]")).to_have_count(0)
    phone.go("Rename")
    expect(phone(".list")).to_contain_text("Cecília")


def test_choosing_a_player_filters_the_history_at_once_and_back_leaves_the_club(phone):
    phone.start(("Ede", "Feri"))
    phone.page.goto("/")
    phone.go("History and standings")
    with phone.page.expect_navigation():
        phone.fill(player="Ede")
    expect(phone(".list li")).to_have_count(1)
    phone.page.go_back()
    expect(phone("#start")).to_be_visible()


def test_a_link_does_not_leave_a_sheet_whose_connection_has_only_just_dropped(phone):
    phone.context.set_offline(True)
    phone("#sheet .tool").first.dispatch_event("click")
    expect(phone("#toast")).to_contain_text("cannot be reached")
    expect(phone("#scores")).to_be_visible()


def test_what_a_change_of_rules_would_do_is_struck_out_once_the_form_differs(phone):
    phone.menu("Change the rules or the end")
    phone.fill(deals=2)
    phone.tap("Show what it does")
    expect(phone("#effect")).to_contain_text("7 deals → 2 deals")
    phone.fill(deals=9)
    expect(phone("#effect")).to_have_css("text-decoration-line", "line-through")
