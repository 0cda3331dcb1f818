import pytest

from scorekeeper.engine.referee import CardReader, describe_meld, judge_arrangement, judge_swap, judge_turn
from scorekeeper.translations import ENGLISH
from tests.engine.shorthand import cards, codes, game, melds, said, turn

DANISH = game("danish")


def reasons(verdict):
    assert not verdict.problems
    return [ENGLISH.say(reason) for reason in verdict.reasons]


@pytest.mark.parametrize(
    ("meld", "answer"),
    [
        ("7H 8H 9H", "A run."),
        ("QS QH QD", "A set."),
        ("KD JK 2D", "A run. The joker is A♦."),
        ("8S 8H JK", "A set. The joker is 8♦ or 8♣."),
        ("5H JK JK 8H", "A run. The jokers are 6♥ 7♥."),
        ("JK 7H JK", "A run or a set. The jokers are 7♠ 7♦ or 7♠ 7♣ or 7♦ 7♣ or 5♥ 6♥ or 6♥ 8♥ or 8♥ 9♥."),
    ],
)
def test_what_a_meld_is(meld, answer):
    assert ENGLISH.say(describe_meld(cards(meld), DANISH)) == answer


@pytest.mark.parametrize(
    ("played", "rules", "answer"),
    [
        (
            turn(table="8S 8H JK / 7D 8D 9D"),
            DANISH,
            ["8♠ 8♥ joker: A set. The joker is 8♦ or 8♣.", "7♦ 8♦ 9♦: A run."],
        ),
        (turn("8S 8H JK", table="7D 8D 9D"), DANISH, ["8♠ 8♥ joker: A set. The joker is 8♣."]),
        (
            turn(table="KS KH KD / 5S 6S 7S", off="3S 4S"),
            game(),
            ["You can lay off 3♠ 4♠. That makes 3♠ 4♠ 5♠ 6♠ 7♠."],
        ),
        (
            turn("KS KH KD", first=True),
            game(opening=25),
            ["K♠ K♥ K♦: A set.", "The opening is worth 30, and 25 is enough."],
        ),
        (
            turn("KS KH KD", first=True),
            game(),
            ["K♠ K♥ K♦: A set.", "The opening is worth 30. This table asks for no minimum."],
        ),
        (
            turn(table="JS QS KS", close="AS", first=True),
            game(),
            ["At this table any card may be the last discard."],
        ),
        (
            turn(table="JS QS KS / AH AD AC", off="AS", close="2S"),
            DANISH,
            [
                "You can lay off A♠. That makes A♥ A♦ A♣ A♠.",
                "No meld on the table takes 2♠, so it may close the deal.",
            ],
        ),
        (
            turn(table="5H 6H 7H 8H", after="5H 6H 7H / 8H 8S 8D"),
            game("rablo"),
            ["The table holds only legal melds, every card from before, and at least one more."],
        ),
    ],
)
def test_a_yes_has_its_reasons(played, rules, answer):
    assert reasons(judge_turn(played, rules)) == answer


def test_an_opening_is_counted_without_the_cards_that_a_joker_may_not_be():
    verdict = judge_turn(
        turn("7H JK 8H", table="9H 9S 9D", first=True), game("danish", pips="face", opening=20)
    )
    assert reasons(verdict)[-1] == "The opening is worth 21, and 20 is enough."


def test_a_no_has_only_problems():
    verdict = judge_turn(turn("7H 8H 9H / 2C 3C"), game())
    assert (codes(verdict.problems), verdict.reasons) == (["meld_too_short"], ())


@pytest.mark.parametrize("key", ["danish", "rablo"])
def test_a_joker_may_be_swapped_for_its_card(key):
    assert reasons(judge_swap(cards("8C"), melds("5H JK 7H / 8S 8H JK"), game(key))) == [
        "The joker in 8♠ 8♥ joker stands for 8♣, so they may be swapped."
    ]


@pytest.mark.parametrize(
    ("card", "table", "code", "sentence"),
    [
        ("6H", "7H 8H JK / 2S 3S 4S", "no_joker_to_swap", "No joker stands for 6♥. It takes 9♥."),
        ("6H", "7H 8H 9H", "no_joker_to_swap", "There is no joker in these melds."),
        ("6H 9H", "7H 8H JK", "no_joker_to_swap", "A joker is swapped for one card."),
        ("", "7H 8H JK", "no_joker_to_swap", "A joker is swapped for one card."),
        ("9", "7H 8H JK", "suit_needed", "The suit is missing: 9."),
        ("9H", "8H JK", "meld_too_short", "A meld takes three cards or more."),
        ("9H", "7H 8H JK / 9H 9S 9D", "too_many_copies", "The 9♥ is there 2 times, but only 1 is in play."),
    ],
)
def test_why_a_joker_may_not_be_swapped(card, table, code, sentence):
    problems = judge_swap(cards(card), melds(table), DANISH).problems
    assert (codes(problems), said(problems)) == ([code], [sentence])


@pytest.mark.parametrize("offered", ["6H", "6H 9H"])
def test_a_refused_swap_names_the_cards_offered(offered):
    [problem] = judge_swap(cards(offered), melds("7H 8H JK"), DANISH).problems
    assert problem.cards == cards(offered)


def test_the_reader_gathers_what_it_could_not_read():
    read = CardReader()
    assert (read.cards("7H, 11H"), read.melds("KS KH KD / zz")) == (cards("7H"), melds("KS KH KD"))
    assert read.cards("yy") == ()
    assert codes(read.problems) == ["unknown_card"] * 3


def test_sorted_cards_are_told_with_what_they_leave_and_whether_they_open():
    high, rules = melds("KS KH KD / QS QH QD"), game("romi-51")
    leaves = "You can lay all but 2♣ A♦. That leaves 13 points in the hand."
    assert reasons(judge_arrangement(high, cards("2C AD"), game(), robs=False)) == [leaves]
    assert reasons(judge_arrangement(high, (), rules, robs=False)) == [
        "Every card is in a meld.",
        "The opening is worth 60, and 51 is enough.",
    ]
    too_low = judge_arrangement(high[:1], cards("2C AD"), rules, robs=False)
    assert not reasons(too_low)
    assert ENGLISH.say(too_low.remarks[0]).endswith("must be worth 51. These are worth 30.")
    assert ENGLISH.say(too_low.remarks[1]) == f"Once you have opened: {leaves}"
    assert reasons(judge_arrangement(high[:1], cards("2C AD"), rules, robs=True)) == [leaves]


def test_a_card_that_fits_nowhere_is_told_that_it_could_take_a_jokers_place():
    verdict = judge_turn(turn(table="5S JK 7S", off="6S"), DANISH)
    assert said(verdict.problems) == ["No meld on the table takes 6♠."]
    assert "so they may be swapped" in ENGLISH.say(verdict.remarks[0])
    assert not judge_turn(turn(table="5S JK 7S", off="6H"), DANISH).remarks


def test_a_lone_joker_is_spoken_of_as_the_joker():
    verdict = judge_turn(turn(table="KS KH KD KC", off="JK"), DANISH)
    assert said(verdict.problems) == ["No meld on the table takes the joker."]
    assert "not for another joker" in said(judge_swap(cards("JK"), melds("5S JK 7S"), DANISH).problems)[0]


def test_two_runs_given_as_one_are_not_said_to_have_a_gap():
    assert codes(judge_turn(turn("5H 6H 7H 9S 10S JS"), DANISH).problems) == ["mixed_suits"]


def test_nothing_is_said_to_fit_or_not_while_the_table_is_no_meld():
    assert codes(judge_turn(turn(table="5S 6S 7S KH KD KC", off="8S"), DANISH).problems) == ["mixed_suits"]


def test_one_who_could_lay_every_card_is_reminded_of_the_discard_where_there_is_one():
    whole = melds("KS KH KD")
    assert "keep one card" in ENGLISH.say(judge_arrangement(whole, (), DANISH, robs=False).remarks[0])
    assert not judge_arrangement(whole, (), game("rablo"), robs=False).remarks


@pytest.mark.parametrize(("key", "advice"), [("classic", "you are out"), ("danish", "whether you may close")])
def test_one_card_left_over_may_be_the_last_discard(key, advice):
    verdict = judge_arrangement(melds("KS KH KD"), cards("2C"), game(key), robs=False)
    assert advice in ENGLISH.say(verdict.remarks[0])
