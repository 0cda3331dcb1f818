from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine import layoffs
from scorekeeper.engine.deal_checks import check_deal, check_size, standing_problems
from scorekeeper.engine.deals import ABSENT, Deal, Entry
from scorekeeper.engine.games import GAMES
from scorekeeper.engine.limits import MAX_CARD_TEXT, MAX_CARDS, MAX_MELDS, MAX_POINTS
from scorekeeper.engine.scoring import score_deal
from tests.engine.brute_force import MELD_RULES
from tests.engine.shorthand import ANNA, BELA, CILI, SAT_OUT, cards, codes, deal, game, laid, said, shown

CLASSIC, RABLO, DANISH = game(), game("rablo"), game("danish")
TEN = "7H 8H 9H 10H / KS KH KD / 2C 3C 4C"
NINE = "7H 8H 9H / KS KH KD / 2C 3C 4C"
FULL_HAND = "2 2 3 3 4 4 5 5 6 6"


def problems(played, rules=CLASSIC):
    return check_deal(played, list(played.entries), rules)


def faults(played, rules=CLASSIC):
    return " ".join(codes(problems(played, rules)))


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (deal(None, "A K Q 9 7", "5S 3D"), ""),
        (deal(0, FULL_HAND, 108), ""),
        (deal("4", "K", 11, out=None), ""),
        (deal(None, SAT_OUT, 8, ABSENT), ""),
        (deal(None, 12, None), "missing_hand"),
        (deal(None, " "), "missing_hand"),
        (deal(None, Entry(unopened=True)), "missing_hand"),
        (deal(None, "K 11"), "unknown_card"),
        (deal(None, "K JK"), "not_in_pack"),
        (deal("5", 12), "winner_holds_cards"),
        (deal(5, 12), "winner_holds_cards"),
        (deal(None, f"{FULL_HAND} 7"), "too_many_cards"),
        (deal(None, laid("KS KH KD", hand="2 2 3 3 4 4 5 5")), "too_many_cards"),
        (deal(laid(TEN, layoffs="JH"), 5), "too_many_cards"),
        (deal(None, 0), "impossible_total"),
        (deal(None, 1), "impossible_total"),
        (deal(None, -5), "impossible_total"),
        (deal(None, 109), "impossible_total"),
        (deal(None, laid(NINE, hand=11)), ""),
        (deal(None, laid(NINE, hand=12)), "impossible_total"),
        (deal(None, "A A A A A", "A A A A"), "too_many_copies"),
        (deal(Entry(discard="KS"), "KS", "KS"), "too_many_copies"),
        (deal(Entry(discard="K"), 5), ""),
        (deal(Entry(discard="KS 2D"), 5), "wrong_discard"),
        (deal(Entry(layoffs="K"), 5), "suit_needed"),
        (deal(laid("7H 8S 9H"), 5), "mixed_suits"),
        (deal(laid("7H 8H 11H"), 5), "unknown_card"),
        (deal(Entry(table=30), 5), "table_not_scored"),
    ],
)
def test_a_classic_deal(played, expected):
    assert faults(played) == expected


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (deal(5, 5, out=7), "unknown_player"),
        (deal(None, 5, dealer=7), "unknown_player"),
        (deal(None, SAT_OUT), "player_count"),
        (deal(5, 5, out=None, romi=True), "contradiction"),
        (deal(SAT_OUT, 5, 5), "contradiction"),
        (deal(None, Entry(sat_out=0, hand=5), 5), "contradiction"),
        (deal(Entry(unopened=True), 5), "contradiction"),
        (deal(None, laid("KS KH KD", hand=5, unopened=True)), "contradiction"),
        (deal(None, MAX_POINTS + 1), "too_large"),
        (deal(None, 5, Entry(sat_out=-MAX_POINTS - 1)), "too_large"),
        (deal(None, "2 " * 120, "3 " * 120), "too_large"),
        (deal(Entry(melds=("",) * 74), 5), "too_large"),
        (deal(None, "of " * 900 + "2", "of " * 900 + "3"), "too_large"),
    ],
)
def test_a_deal_that_makes_no_sense_cannot_be_overruled(played, expected):
    assert codes(standing_problems(replace(played, overruled=True), list(played.entries), CLASSIC)) == [
        expected
    ]


def test_the_table_has_the_last_word_on_breaches():
    played = deal(laid("7H 8S 9H"), 1, None)
    assert codes(standing_problems(played, range(3), CLASSIC)) == [
        "mixed_suits",
        "impossible_total",
        "missing_hand",
    ]
    assert codes(standing_problems(replace(played, overruled=True), range(3), CLASSIC)) == ["missing_hand"]


def test_problems_name_their_players_and_parts():
    found = problems(deal(laid("KS KH KD / 2C 3C", hand="5"), "KS zz, KS KS", "KH K", 109))
    assert [(p.code, p.players, p.part) for p in found] == [
        ("meld_too_short", (ANNA,), "melds.1"),
        ("winner_holds_cards", (ANNA,), "hand"),
        ("unknown_card", (BELA,), "hand"),
        ("impossible_total", (3,), "hand"),
        ("too_many_copies", (ANNA, BELA), ""),
    ]
    assert [p.players for p in problems(deal(None, "A A A A AS", "A A A AH", "2"))] == [(BELA, CILI)]


@pytest.mark.parametrize(
    ("played", "sentence"),
    [
        (deal(None, f"{FULL_HAND} 7"), "That is 11 cards, but a player has 10 in all."),
        (deal(None, 109), "No hand in this game adds up to 109."),
        (deal(None, laid(NINE, hand=108)), "With the cards laid, too few are left to add up to 108."),
        (deal(laid(NINE), 5, romi=True), "A römi lays all 10 cards in one turn, but only 9 are entered."),
    ],
)
def test_counts_are_explained(played, sentence):
    assert said(problems(played)) == [sentence]


@pytest.mark.parametrize(
    ("played", "rules", "expected"),
    [
        (deal(None, 5, romi=True), CLASSIC, ""),
        (deal(laid(TEN, discard="5D"), laid("5S 6S 7S", hand=5), romi=True), CLASSIC, ""),
        (deal(laid(NINE, layoffs="QC"), 5, romi=True), CLASSIC, ""),
        (deal(laid(NINE), 5), CLASSIC, ""),
        (deal(laid(NINE), 5, romi=True), CLASSIC, "romi_incomplete"),
        (deal(Entry(melds=(" ",)), 5, romi=True), CLASSIC, ""),
        (deal(laid(NINE), f"{FULL_HAND} 7 7 JK", 300, romi=True), RABLO, ""),
        (deal(laid("7H 8H 9H 10H"), 5, romi=True), RABLO, "romi_incomplete"),
        (
            deal(laid("5H JK 7H JK 9H"), 5, romi=True),
            game("rablo", joker_limit="third_of_turn"),
            "too_many_jokers",
        ),
    ],
)
def test_the_melds_of_a_romi_are_all_or_nothing(played, rules, expected):
    assert faults(played, rules) == expected


@pytest.mark.parametrize(
    ("played", "rules", "expected"),
    [
        (deal(laid(NINE, layoffs="8S"), laid("5S 6S 7S", hand="2 2 3 3 4 4 5")), CLASSIC, ""),
        (deal(laid(NINE, layoffs="9S"), laid("5S 6S 7S", hand="2 2 3 3 4 4", layoffs="8S")), CLASSIC, ""),
        (deal(laid(NINE, layoffs="9S"), laid("5S 6S 7S", hand="2 2 3 3 4 4")), CLASSIC, ""),
        (
            deal(laid(NINE, layoffs="9S"), laid("5S 6S 7S", hand="2 2 3 3 4 4 5")),
            CLASSIC,
            "layoff_fits_nothing",
        ),
        (deal(laid(NINE, layoffs="9S"), 20), CLASSIC, ""),
        (
            deal(laid(NINE, layoffs="9S"), Entry(hand=20, unopened=True), SAT_OUT),
            CLASSIC,
            "layoff_fits_nothing",
        ),
        (deal(laid(NINE, layoffs="9S"), FULL_HAND), game(robbing=True), ""),
        (deal(laid(NINE, layoffs="9S"), FULL_HAND), game(fixed_hand=False), ""),
        (deal(laid(TEN), Entry(hand="2 2 3 3 4 4 5 5", layoffs="JH")), CLASSIC, "layoff_before_meld"),
        (deal(laid(TEN), Entry(hand="2 2 3 3 4 4 5 5", layoffs="JH")), game(meld_before_layoff=False), ""),
        (deal(laid(TEN), Entry(hand="2 2 3 3 4 4", layoffs="JH")), CLASSIC, ""),
        (deal(laid(TEN), Entry(hand=77, layoffs="JH")), CLASSIC, "layoff_before_meld"),
        (deal(laid(TEN), Entry(hand=66, layoffs="JH")), CLASSIC, ""),
        (deal(None, laid("2S 3S 4S", hand="5 5 6 6 7")), game(opening=30), "opening_too_low"),
        (deal(None, laid("2S 3S 4S", hand="5 5 6 6")), game(opening=30), ""),
        (deal(None, laid("2S 3S 4S", hand="5 5 6 6")), game("rablo", opening=30), ""),
    ],
)
def test_what_may_have_been_left_out_is_not_held_against_a_player(played, rules, expected):
    assert faults(played, rules) == expected


def test_a_stray_lay_off_is_its_owners_problem():
    found = problems(deal(laid(NINE, layoffs="8S"), laid("5S 6S 7S", hand="2 2 3 3 4 4", layoffs="QD")))
    assert [(p.players, p.part, p.cards) for p in found] == [((BELA,), "layoffs", cards("QD"))]


def test_a_flat_charge_needs_no_hand():
    assert faults(deal(None, Entry(unopened=True)), game(unopened_penalty=100)) == ""


NOTHING = Entry(table=0, hand="4")
UNSEEN = Entry(table=30, hand="4")


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (deal(Entry(table="K K K 5"), Entry(table=0, hand=15)), ""),
        (deal(Entry(table=30), "4"), "missing_table"),
        (deal(None, NOTHING), "missing_table"),
        (deal(Entry(table=30), Entry(hand="4", unopened=True)), ""),
        (deal(Entry(table=30), Entry(table=30, hand=12)), "impossible_total"),
        (deal(Entry(table=12), NOTHING), "impossible_total"),
        (deal(laid("8S 8H 8C", table=15), NOTHING), "contradiction"),
        (deal(Entry(table="K K K"), Entry(table="K", hand="K")), "too_many_copies"),
        (deal(laid("8S 8H 8C"), Entry(layoffs="8D", hand="4")), ""),
        (deal(laid("8S 8H 8C", layoffs="2D"), NOTHING), "layoff_fits_nothing"),
        (deal(laid("8S 8H 8C", layoffs="2D"), UNSEEN), ""),
        (deal(laid("8S 8H 8C", layoffs="2D"), "4"), "missing_table"),
        (deal(laid("KD JK 2D / AD AS AH"), NOTHING), ""),
        (deal(laid("8S 8H 8C", discard="10S"), laid("JS QS KS", hand="4")), "closing_card_fits"),
        (deal(laid("JS QS KS", discard="10S"), UNSEEN), "closing_card_fits"),
        (deal(laid("JS QS KS", layoffs="AS", discard="2S"), NOTHING), "closing_card_fits"),
        (deal(laid("JS QS KS", layoffs="AS", discard="2S"), UNSEEN), ""),
        (deal(laid("JS QS KS", discard="JK"), UNSEEN), "closing_card_fits"),
        (deal(laid("8S 8H 8C", discard="JK"), UNSEEN), ""),
        (deal(laid("JS QS KS / 10S 10H 10D 10C / AS AH AD AC", discard="JK"), NOTHING), ""),
        (deal(laid("JS QS KS", discard="JK"), Entry(table="10S 10H 10D 10C AS AH AD AC", hand="4")), ""),
        (deal(laid("JS QS KS", discard="10"), NOTHING), "suit_needed"),
        (deal(laid("JS QS KS"), Entry(table=0, hand="4", discard="10S")), ""),
    ],
)
def test_a_danish_deal(played, expected):
    assert faults(played, DANISH) == expected


def test_a_table_total_may_count_an_ace_low():
    assert faults(deal(Entry(table=30), Entry(table=1, hand="4")), game("rummy-500")) == ""


@pytest.mark.parametrize(
    ("played", "rules", "part", "concerned"),
    [
        (deal("5 K", 12), CLASSIC, "hand", "5 K"),
        (deal(None, f"{FULL_HAND} 7"), CLASSIC, "hand", f"{FULL_HAND} 7"),
        (deal(None, laid(NINE, hand=12)), CLASSIC, "hand", ""),
        (deal(laid("KS KH KD"), 5, romi=True), CLASSIC, "", "KS KH KD"),
        (deal(laid(TEN), Entry(hand=77, layoffs="JH")), CLASSIC, "layoffs", "JH"),
        (deal(laid(NINE, layoffs="K"), FULL_HAND), CLASSIC, "layoffs", "K"),
        (deal(Entry(table=30), 5), CLASSIC, "table", ""),
        (deal(Entry(table=12), NOTHING), DANISH, "table", ""),
        (deal(laid("8S 8H 8C", table=15), NOTHING), DANISH, "table", ""),
        (deal(laid("JS QS KS", discard="10S"), NOTHING), DANISH, "discard", "10S"),
    ],
)
def test_a_fault_names_its_part_and_cards(played, rules, part, concerned):
    assert [problem[:2] for problem in shown(problems(played, rules))] == [(part, concerned)]


def test_every_fault_of_the_lay_offs_is_named():
    assert faults(deal(Entry(layoffs="zz, K"), 5)) == "unknown_card suit_needed"


def test_a_deal_may_reach_every_limit_of_size():
    assert not check_size(deal(MAX_POINTS, " " * MAX_CARD_TEXT))
    assert not check_size(deal("2 " * MAX_CARDS, Entry(melds=("",) * MAX_MELDS)))


def test_the_twin_of_a_closing_card_may_have_taken_its_place():
    closer, rules = laid("JS QS KS", discard="10S"), game("danish", packs=2)
    assert faults(deal(closer, UNSEEN), rules) == ""
    assert faults(deal(closer, Entry(layoffs="10S", hand="4")), rules) == ""
    found = problems(deal(closer, Entry(table=30, hand="10S")), rules)
    assert [(p.code, p.players, p.part) for p in found] == [("closing_card_fits", (ANNA,), "discard")]


def test_a_deal_whose_aces_cannot_be_placed_is_refused_but_still_adds_up(monkeypatch):
    monkeypatch.setattr(layoffs, "MAX_EFFORT", 0)
    played, rules = deal(laid("2D 3D 4D", layoffs="AD"), UNSEEN), game("rummy-500", packs=4, jokers=11)
    assert faults(played, rules) == "too_large"
    assert score_deal(played, range(2), rules)[ANNA].points == 24
    assert faults(replace(played, romi=True), rules) == "romi_incomplete too_large"


_WORDS = ["AH", "2H", "3H", "4H", "KH", "QH", "AS", "AD", "AC", "JK", "JK", "A", "7", "zz", "/", ","]
_TEXT = st.lists(st.sampled_from(_WORDS), max_size=5).map(" ".join)
_FIGURE = st.none() | _TEXT | st.integers(-5, 120) | st.integers()
_ENTRY = st.builds(
    Entry,
    hand=_FIGURE,
    table=_FIGURE,
    melds=st.lists(_TEXT | st.sampled_from(["2H 3H 4H", "AS AD JK", "JK KH JK"]), max_size=3).map(tuple),
    layoffs=_TEXT,
    discard=st.sampled_from(["", *_WORDS]),
    unopened=st.booleans(),
    sat_out=st.sampled_from([False] * 6 + [True, 0, 7]),
)
_PLAYER = st.sampled_from([0, 1, 2, 0, 1, 2, 9])


@settings(max_examples=200)
@given(
    st.builds(Deal, out=st.none() | _PLAYER, romi=st.booleans(), entries=st.dictionaries(_PLAYER, _ENTRY)),
    st.sampled_from([game.rules for game in GAMES.values()]) | MELD_RULES,
)
def test_any_entries_get_sentences_and_scores(played, rules):
    assert all(said(check_deal(played, range(3), rules)))
    assert list(score_deal(played, range(3), rules)) == [0, 1, 2]


@pytest.mark.parametrize(
    ("table", "low_aces", "found"),
    [
        ("A 2 3", 1, []),
        ("A 2 3", 2, ["contradiction"]),
        ("A 2 3", -1, ["contradiction"]),
        (20, 1, ["contradiction"]),
    ],
)
def test_low_aces_are_among_the_loose_cards_of_the_table(table, low_aces, found):
    played = deal(Entry(table=table, low_aces=low_aces), Entry(table=0, hand="A"))
    assert codes(check_deal(played, (0, 1), game("rummy-500"))) == found
