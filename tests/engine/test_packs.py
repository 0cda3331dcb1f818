from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine.cards import Pack
from scorekeeper.engine.packs import check_copies, check_in_pack, fewest_cards_for
from scorekeeper.engine.rules import Pips, Rules
from tests.engine.shorthand import cards, codes, game, said


def test_cards_that_are_not_in_play_are_named_once():
    problems = check_in_pack(cards("JK 6H JK 7H"), game(pack="hungarian"))
    assert said(problems) == ["This table plays without jokers.", "The Hungarian pack has no 6."]
    assert [problem.cards for problem in problems] == [cards("JK"), cards("6H")]
    assert codes(problems) == ["not_in_pack"] * 2


@pytest.mark.parametrize(
    ("held", "rules", "sentences"),
    [
        ("7H 7H 7S 7S 7 7 7 7", game(), []),
        ("7H 7H 7H", game(packs=3), []),
        ("JK JK", game(jokers=2), []),
        ("7H 7H 7H", game(), ["The 7♥ is there 3 times, but only 2 are in play."]),
        ("7H 7H 7 7 7", game(packs=1), ["The 7♥ is there 2 times, but only 1 is in play."]),
        ("AS A A A A A A A A", game(), ["The A is there 9 times, but only 8 are in play."]),
        ("JK JK", game(jokers=1), ["The joker is there 2 times, but only 1 is in play."]),
    ],
)
def test_nothing_occurs_more_often_than_the_packs_hold_it(held, rules, sentences):
    assert said(check_copies(cards(held), rules)) == sentences


@pytest.mark.parametrize(
    ("total", "fewest"), [(-2, None), (0, None), (1, None), (2, 1), (12, 2), (108, 10), (109, 11)]
)
def test_the_fewest_cards_for_a_classic_total(total, fewest):
    assert fewest_cards_for(total, game()) == fewest


def test_a_hand_of_worthless_jokers_adds_up_to_nothing():
    assert fewest_cards_for(0, game("rablo", joker_value=0)) == 1


def test_an_ace_is_low_only_on_the_table():
    assert fewest_cards_for(1, game("rummy-500")) is None
    assert fewest_cards_for(1, game("rummy-500"), on_table=True) == 1


_VALUE = st.integers(1, 30)


@settings(max_examples=25)
@given(
    st.builds(
        Rules,
        pack=st.sampled_from(Pack),
        packs=st.integers(1, 2),
        jokers=st.integers(0, 3),
        pips=st.sampled_from(Pips),
        ace_value=_VALUE,
        low_ace_value=_VALUE,
        joker_value=_VALUE,
    ),
    st.booleans(),
)
def test_possible_totals_agree_with_brute_force(rules, on_table):
    copies = range(4 * rules.packs + 1)
    low_ace = rules.low_ace_value if on_table else rules.ace_value
    fewest = {}
    for aces, lows, jokers in product(copies, copies, range(rules.jokers + 1)):
        if aces + lows in copies:
            total = aces * rules.ace_value + lows * low_ace + jokers * rules.joker_value
            fewest[total] = min(aces + lows + jokers, fewest.get(total, 999))
    for rank in range(7 if rules.pack == "hungarian" else 2, 14):
        value = 10 if rank > 9 else 5 if rules.pips == "five" else rank
        for (total, count), more in product(list(fewest.items()), copies):
            fewest[total + more * value] = min(count + more, fewest.get(total + more * value, 999))
    totals = range(1, max(fewest) + 5)
    assert [fewest_cards_for(t, rules, on_table=on_table) for t in totals] == [fewest.get(t) for t in totals]
