import pytest
from playwright.sync_api import expect


def ask(phone, game, question):
    phone.page.goto(f"/referee?game={game}")
    phone("#question").select_option(question)


def lay(phone, *melds):
    """An empty meld moves on to the next group of cards."""
    for meld in melds:
        phone.keys(meld)
        phone.tap(phone("#next"))


def test_the_referee_is_one_tap_from_the_sheet_and_knows_its_rules(phone):
    phone.start(jokers=2, opening=40)
    phone.go("Referee")
    lay(phone, "7H 8H JK 10H", "KS KH KS")
    expect(phone("#groups .verdict")).to_have_text(
        ["A run. The joker is 9♥.", "A set takes each suit once: K♠ is there twice."]
    )
    phone.tap("Clear")
    phone("#question").select_option("opening")
    phone.keys("2H 3H 4H")
    expect(phone("#answer .no")).to_contain_text("40")
    phone.go("Back")
    expect(phone("#scores")).to_be_visible()


@pytest.mark.parametrize(
    ("question", "card", "said", "kind"),
    [
        ("fit", "4S", "You can lay off 4♠", "yes"),
        ("fit", "4H", "4♥", "no"),
        ("close", "8S", "8♠", "no"),
        ("close", "KD", "may close the deal", "yes"),
        ("swap", "6S", "they may be swapped", "yes"),
        ("swap", "8S", "No joker stands for 8♠. It takes 6♠.", "no"),
    ],
)
def test_a_card_is_held_against_the_table(phone, question, card, said, kind):
    ask(phone, "danish", question)
    lay(phone, card, "5S JK 7S")
    expect(phone(f"#answer .{kind}")).to_contain_text(said)


def test_a_robbery_must_keep_every_card_and_add_one(phone):
    ask(phone, "rablo", "robbery")
    lay(phone, "5S 6S 7S 8S", "", "5S 6S 7S")
    expect(phone("#answer")).to_contain_text("Missing: 8♠")
    phone.keys("8S 8H 8D")
    expect(phone("#answer .yes")).to_contain_text("only legal melds")


def test_the_best_robbery_is_found(phone):
    ask(phone, "rablo", "sort")
    lay(phone, "8H 8D 2C", "5S 6S 7S 8S")
    expect(phone("#answer")).to_contain_text("You can lay all but 2♣")
    expect(phone("#answer .cards")).to_have_count(3)


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("2H 3H 4H KS", "must be worth 51. These are worth 9.Once you have opened: You can lay"),
        ("10H JH QH KH AH 2C", "2 points in the hand.The opening is worth 51"),
        ("2H 3H KS", "These cards make no meld.Lay-offs are not counted"),
    ],
)
def test_sorting_says_whether_the_cards_would_open(phone, cards, said):
    ask(phone, "romi-51", "sort")
    phone.keys(cards)
    expect(phone("#answer")).to_contain_text(said)


def test_loose_cards_are_sorted_into_melds(phone):
    ask(phone, "classic", "meld")
    phone.keys("KS 7H 9H KD 8H KH")
    phone.tap("Sort into melds")
    expect(phone("#groups .verdict.yes")).to_have_count(2)


def test_cards_are_dictated_in_words_and_a_word_that_is_no_card_stays_for_mending(phone):
    ask(phone, "classic", "meld")
    phone.fill(words="kőr király, spar konge, king of dimonds")
    phone.page.keyboard.press("Enter")
    expect(phone("#unread")).to_contain_text("“dimonds” is not a card")
    phone.fill(words=phone("[name=words]").input_value().replace("dim", "diam"))
    phone.tap("Add")
    expect(phone("#groups .verdict")).to_have_text("A set.")


@pytest.mark.parametrize("said", [["eight of spades", "five six seven of spades"], ["8S / 5S 6S 7S"]])
def test_the_table_follows_the_card_that_a_question_is_about(new_phone, said):
    phone = new_phone()
    phone.page.goto("/referee?game=danish")
    phone("#question").select_option("close")
    for words in said:
        phone("[name=words]").fill(words)
        phone("[name=words]").press("Enter")
        expect(phone("[name=words]")).to_have_value("")
    expect(phone("#answer")).to_contain_text("8♠ fits 5♠ 6♠ 7♠")
