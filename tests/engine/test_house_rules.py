import pytest

from scorekeeper.engine.games import GAMES
from scorekeeper.engine.house_rules import read_whole_number, rule_values, with_rules
from scorekeeper.engine.problems import RefusedError
from scorekeeper.engine.rules import End, JokerLimit
from tests.engine.shorthand import codes, game, said


def refused(key="classic", **changes):
    with pytest.raises(RefusedError) as refusal:
        game(key, **changes)
    assert set(codes(refusal.value.problems)) == {"bad_rule"}
    return refusal.value.problems


@pytest.mark.parametrize(
    ("typed", "number"),
    [("25", 25), (" +25 ", 25), ("−25", -25), ("– 25", -25), ("1 000", 1000), ("1\xa0000", 1000), ("0", 0)],
)
def test_numbers_as_people_type_them(typed, number):
    assert read_whole_number(typed) == number


@pytest.mark.parametrize("typed", ["", "-", "2.5", "1,00", "2 5", "1e3", "1_0", "²", "٣", "9" * 5000])
def test_what_is_no_whole_number(typed):
    assert read_whole_number(typed) is None


def test_rules_may_be_typed_loosely():
    rules = with_rules(
        game(), {"Joker-Limit": " Third of turn", "repeat suits": "YES", "jokers": "2", "packs": 3.0}
    )
    assert rules.joker_limit is JokerLimit.THIRD_OF_TURN
    assert (rules.repeat_suits, rules.jokers, rules.packs) == (True, 2, 3)


@pytest.mark.parametrize("key", GAMES)
def test_every_game_is_classic_with_other_values_also_as_text(key):
    rules = GAMES[key].rules
    typed = {rule: str(value) for rule, value in rule_values(rules).items()}
    assert game(**typed, deals=rules.end.deals, score=rules.end.score) == rules


def test_a_new_end_replaces_the_old_one():
    assert game(score=200).end == End(score=200)
    assert game(deals=3, score="200").end == End(3, 200)
    assert game("danish", deals=3, score="").end == End(deals=3)


@pytest.mark.parametrize(
    ("key", "low", "high"),
    [("packs", 1, 4), ("jokers", 0, 12), ("hand_size", 3, 20), ("deals", 1, 1000), ("out_bonus", 0, 1000)],
)
def test_numbers_have_a_range(key, low, high):
    assert game(**{key: low}) != game(**{key: high})
    assert [problem.part for value in (low - 1, high + 1) for problem in refused(**{key: value})] == [
        key,
        key,
    ]


def test_every_bad_value_is_named_with_what_would_do():
    assert said(refused(packs="2.0", jokers=True, ace="up", robbing="maybe")) == [
        "“2.0” is not a whole number from 1 to 4.",
        "“True” is not a whole number from 0 to 12.",
        "“up” is not one of: low, high, either, wrap.",
        "“maybe” is not one of: true, false.",
    ]
    assert said(refused(trumps=1))[0].startswith("There is no such rule. The rules are: pack, packs, jokers")


@pytest.mark.parametrize(
    ("key", "changes", "at_fault"),
    [
        ("classic", {"discards": False}, "fixed_hand"),
        ("danish", {"discards": False}, "strict_closing"),
        ("danish", {"robbing": True}, "robbing"),
        ("classic", {"opening": 111}, "opening"),
        ("classic", {"opening": 101, "ace_value": 1, "low_ace_value": 1}, "opening"),
        ("classic", {"deals": None}, "deals"),
        ("classic", {"score": 0}, "score"),
        ("classic", {"score": -1}, "score"),
        ("classic", {"score": 1, "scoring": "minus_hand"}, "score"),
    ],
)
def test_values_that_cannot_make_a_game(key, changes, at_fault):
    assert [problem.part for problem in refused(key, **changes)] == [at_fault]


def test_values_that_just_can():
    assert game(opening=110).opening == 110
    assert game(opening=100, ace_value=1, low_ace_value=1).opening == 100
    assert game(opening=110, ace_value=1).opening == game(opening=110, low_ace_value=1).opening == 110
    assert game("rablo", opening=111).opening == 111
    assert game(score=-100, out_bonus=10).end.score == -100
    assert game(score=-1, scoring="minus_hand").end.score == -1
    assert game(score=1).end.score == 1
    assert game("rablo-100", score=500).end.score == 500


@pytest.mark.parametrize("typed", ["1 000", "1.000", "1,000"])
def test_thousands_may_be_set_apart(typed):
    assert with_rules(game(), {"score": typed}).end.score == 1000


@pytest.mark.parametrize("value", [1.125, "0.125", "1.5", "1.00"])
def test_a_fraction_is_not_taken_for_thousands(value):
    with pytest.raises(RefusedError):
        with_rules(game(), {"score": value})
