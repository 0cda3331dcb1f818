"""The start page."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import NAMES


def test_the_lowest_card_deals_first_and_those_tied_draw_again(phone):
    phone.page.goto("/")
    for row, name in enumerate(NAMES[:3]):
        phone("[name=names]").nth(row).fill(name)
    phone.tap("Draw cards")
    phone.keys("A K 10")
    expect(phone("#draw-question")).to_have_text(
        "Béla and Cili drew the same points, and draw again. Which card did Béla draw?"
    )
    phone.keys("9 4")
    expect(phone("#toast")).to_have_text("Cili deals first.")
    phone.go("Start the partie")
    expect(phone("[data-dealer]:visible")).to_have_text("Cili deals · Anna gets 11 cards and starts")


def test_the_start_page_resumes_only_this_browsers_parties_and_offers_known_players(phone, new_phone):
    phone.start()
    link = phone.link
    phone.page.goto("/")
    phone.go(phone(".list a"))
    assert phone.link == link

    phone.page.goto("/")
    phone.tap("Cili")
    phone("[name=names]").nth(1).fill(" béla ")
    phone.go("Start the partie")
    expect(phone("#scores .player")).to_have_text(["Cili", "Béla"])

    stranger = new_phone()
    stranger.page.goto("/")
    expect(stranger(".list a, [data-known]")).to_have_count(0)


def test_picking_a_game_keeps_the_end_and_the_pack_that_were_chosen(phone):
    phone.page.goto("/")
    phone.fill(game="danish")
    phone.fill(game="classic")
    expect(phone("[name=ends_by]:checked")).to_have_value("deals")
    phone.fill(ends_by="score", score=300, pack="hungarian", game="rablo")
    for name, value in {"score": "300", "pack": "hungarian", "jokers": "4"}.items():
        expect(phone(f"[name={name}]")).to_have_value(value)
    expect(phone("[name=ends_by]:checked")).to_have_value("score")


@pytest.mark.parametrize(("game", "low_ace"), [("danish", "20"), ("rummy-500", "1")])
def test_the_low_ace_follows_the_ace_unless_it_has_a_value_of_its_own(phone, game, low_ace):
    phone.page.goto("/")
    phone.tap(phone("summary"))
    phone.fill(game=game, ace_value=20)
    expect(phone("[name=low_ace_value]")).to_have_value(low_ace)


def test_a_target_that_was_only_suggested_follows_the_game(phone):
    phone.page.goto("/")
    phone.fill(ends_by="score", game="danish")
    expect(phone("[name=score]")).to_have_value("500")
    expect(phone("#summary")).to_contain_text("500")
    phone.fill(score=300)
    expect(phone("#summary")).to_have_text("With the changes that you have made below.")


@pytest.mark.parametrize(("game", "keys"), [("danish", "numeric"), ("rablo-100", "text")])
def test_the_target_takes_the_number_keys_unless_it_may_need_a_minus(phone, game, keys):
    phone.page.goto("/")
    phone.fill(game=game, ends_by="score")
    phone.tap(phone("[name=score]"))
    expect(phone("[name=score]")).to_have_attribute("inputmode", keys)


def test_typed_names_outlast_a_look_at_an_earlier_sheet_but_not_the_start(phone):
    phone.start()
    phone.menu("To the start page")
    expect(phone("[name=names]").first).to_have_value("")
    phone("[name=names]").first.fill("Ede")
    phone.page.go_back()
    expect(phone("#sheet")).to_be_visible()
    phone.page.go_forward()
    expect(phone("[name=names]").first).to_have_value("Ede")
