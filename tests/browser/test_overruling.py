"""The table has the last word, and knows what it is passing."""

from playwright.sync_api import expect

from tests.browser.table import all_show, sit_down


def test_a_hand_can_be_overruled_before_the_others_are_in(new_phone):
    anna, bela, cili = sit_down(new_phone, "Anna", "Béla", "Cili", names=("Anna", "Béla", "Cili"))
    bela.prefer_totals()
    anna.went_out("Anna")
    bela.enter(1)
    bela.tap("Overrule: record it as it is")
    expect(bela("#open-deal")).to_contain_text("Waiting for Cili")
    cili.enter("K")
    all_show([anna, bela, cili], 0, 1, 10)


def test_a_refused_deal_of_several_phones_names_whom_an_overruling_covers(new_phone):
    anna, bela, cili = sit_down(new_phone, "Anna", "Béla", "Cili", names=("Anna", "Béla", "Cili"))
    bela.prefer_totals()
    cili.prefer_totals()
    anna.went_out("Anna")
    bela.enter(1)
    expect(bela(".overrule")).to_have_text("Overrule: record it as it is")
    cili.enter(190)
    expect(cili(".overrule")).to_have_text("Overrule for Béla and Cili: record it as it is")
    expect(cili("[data-do=discard-deal]")).to_have_count(0)


def test_an_overruled_deal_says_what_was_overruled(phone):
    phone.start(("Anna", "Béla", "Cili"))
    phone.prefer_totals()
    phone.went_out("Anna")
    phone.enter(1, 3)
    phone.tap(phone(".overrule"))
    phone.tap(phone.score(1, 2))
    expect(phone.row("Béla")).to_contain_text("Overruled: No ")
