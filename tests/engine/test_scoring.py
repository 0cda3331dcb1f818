import pytest

from scorekeeper.engine.deals import ABSENT, Entry
from scorekeeper.engine.scoring import Reason, score_deal
from tests.engine.shorthand import BELA, SAT_OUT, deal, game, laid

UNOPENED = Entry(unopened=True)


def itemised(played, rules):
    scores = score_deal(played, list(played.entries), rules).values()
    assert all(score.points == sum(item.points for item in score.items) for score in scores)
    return [", ".join(f"{item.points} {item.reason}" for item in score.items) for score in scores]


@pytest.mark.parametrize(
    ("played", "rules", "items"),
    [
        (deal(None, "A K Q 9 7", 8), game(), ["", "47 hand", "8 hand"]),
        (deal(laid("KS KH KD"), "A K 6", romi=True), game(), ["", "27 hand, 25 romi"]),
        (deal("4", "A", out=None), game(out_bonus=10), ["4 hand", "11 hand"]),
        (deal(None, 8), game(out_bonus=10), ["-10 out", "8 hand"]),
        (deal("5", 0, overruled=True), game(), ["5 hand", "0 hand"]),
        (deal(None, "A JK", romi=True), game("romme"), ["", "31 hand, 31 doubled"]),
        (deal(None, 8, romi=True), game(romi_doubles=True), ["", "8 hand, 8 doubled, 25 romi"]),
        (deal(None, "A JK 8"), game("rablo-100"), ["100 out", "-78 hand"]),
        (deal(None, 8, romi=True), game("rablo-100", romi_bonus=25), ["100 out", "-8 hand, -25 romi"]),
        (
            deal(None, UNOPENED, "2 2 3 3 4 4 5 5 6 6", 8),
            game(unopened_penalty=100),
            ["", "100 unopened", "100 unopened", "8 hand"],
        ),
        (
            deal(None, UNOPENED, romi=True),
            game("romme", unopened_penalty=100),
            ["", "100 unopened, 100 doubled"],
        ),
        (deal(None, Entry(hand=40, unopened=True)), game(), ["", "40 hand"]),
        (
            deal(None, SAT_OUT, Entry(sat_out=17), ABSENT, Entry(sat_out=0), romi=True),
            game(),
            ["", "", "17 agreed", "", "0 agreed"],
        ),
    ],
)
def test_hands_count_against_their_holders(played, rules, items):
    assert itemised(played, rules) == items


@pytest.mark.parametrize(
    ("played", "rules", "items"),
    [
        (
            deal(laid("KD JK 2D / 8S 8H 8C", layoffs="AS", discard="5H"), laid("JS QS KS", hand="A 10 4 JK")),
            game("danish"),
            ["70 table", "30 table, -55 hand"],
        ),
        (
            deal(Entry(table="K K K 5"), Entry(table=30, hand=15)),
            game("danish", out_bonus=25),
            ["35 table, 25 out", "30 table, -15 hand"],
        ),
        (
            deal(laid("7H 9S KD"), UNOPENED),
            game("danish", unopened_penalty=50),
            ["20 table", "0 table, -50 unopened"],
        ),
        (
            deal(laid("AH 2H 3H"), laid("QS KS AS", hand="JK 7")),
            game("rummy-500"),
            ["6 table", "35 table, -22 hand"],
        ),
    ],
)
def test_the_table_counts_for_its_owners(played, rules, items):
    assert itemised(played, rules) == items


@pytest.mark.parametrize(
    ("entries", "points"),
    [
        ([laid("2H 3H 4H"), Entry(layoffs="AH")], [9, 1]),
        ([laid("3H 4H 5H", layoffs="2H"), Entry(layoffs="AH")], [14, 1]),
        ([laid("2H 3H 4H / AS AD AC"), Entry(layoffs="AH")], [54, 15]),
        ([laid("2H 3H 4H / JH QH KH", layoffs="AH"), Entry(layoffs="AH")], [40, 15]),
        ([laid("2H 3H 4H"), Entry(layoffs="JK")], [9, 15]),
        ([laid("AH JK JK"), Entry(table="AS 2S 3S")], [45, 20]),
    ],
)
def test_an_ace_is_low_only_where_it_must_lie_low(entries, points):
    scores = score_deal(deal(*entries), range(2), game("rummy-500", packs=2))
    assert [score.points for score in scores.values()] == points


def test_items_can_be_picked_by_reason():
    score = score_deal(deal(None, 8, romi=True), range(2), game(romi_doubles=True))[BELA]
    assert (score.of(Reason.HAND), score.of(Reason.DOUBLED, Reason.ROMI), score.of(Reason.OUT)) == (8, 33, 0)


@pytest.mark.parametrize(("low_aces", "worth"), [(None, 35), (0, 35), (1, 21), (2, 7)])
def test_loose_aces_count_low_as_far_as_they_are_said_to_start_a_run(low_aces, worth):
    played = deal(Entry(table="A 2 3 A", low_aces=low_aces), Entry(table=0, hand="A"))
    assert [score.points for score in score_deal(played, (0, 1), game("rummy-500")).values()] == [worth, -15]
