"""Who went out is disputed or corrected."""

from playwright.sync_api import expect

from tests.browser.table import all_show, sit_down


def test_keeping_their_winner_keeps_the_cards_that_i_hold(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla")
    bela.context.set_offline(True)
    expect(bela("#sheet .when-offline")).to_be_visible()
    bela.went_out("Dani")
    anna.went_out("Cili")
    anna.enter("4", "6")
    bela.enter("K", "2", "3")
    bela.context.set_offline(False)
    bela.tap("Keep theirs")
    all_show([anna, bela], 4, 10, 0, 6)


def test_whoever_goes_out_is_not_offered_an_empty_table(phone):
    phone.start(("Anna", "Béla"), game="danish")
    phone.went_out("Anna")
    expect(phone("#advance")).to_have_text("Next: Béla")
    phone.advance()
    expect(phone("#advance")).to_have_text("Nothing on the table")
    phone.advance()
    phone.enter("K")
    expect(phone("#advance")).to_have_text("Enter what Anna laid")


def test_a_phone_that_tapped_another_winner_is_told_so(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla")
    bela.context.set_offline(True)
    bela.went_out("Béla")
    anna.went_out("Anna")
    expect(anna("#entry")).to_be_visible()
    anna.enter("2", "3")
    bela.context.set_offline(False)
    expect(bela("#entry-outcome")).to_have_text("Out on another phone: Anna")


def test_one_who_turns_out_not_to_have_won_is_given_the_keys(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla"))
    anna.went_out("Anna")
    bela("#went-out").select_option(label="Béla")
    anna.enter("K")
    all_show([anna, bela], 10, 0)


def test_half_a_hand_does_not_pass_for_whole_after_a_mis_picked_winner(phone):
    phone.start()
    phone.went_out("Anna")
    phone.keys("K")
    phone.tap(phone.row("Cili").locator("button.field"))
    phone("#went-out").select_option(label="Béla")
    phone("#went-out").select_option(label="Anna")
    expect(phone.row("Béla").locator(".sum")).to_have_text("–")


def test_a_winner_changed_offline_is_kept_when_the_deal_is_recorded_with_the_other(new_phone):
    anna, bela = sit_down(new_phone, "Anna", "Béla", names=("Anna", "Béla", "Cili"))
    anna.went_out("Anna")
    bela.keys("K 5")
    bela.context.set_offline(True)
    bela("#went-out").select_option(label="Cili")
    anna.enter("3")
    anna.tap("Enter hands")
    anna.enter("K 5")
    all_show([anna], 0, 15, 3)
    bela.context.set_offline(False)
    expect(bela("#entry-outcome")).to_have_text("Already recorded")
