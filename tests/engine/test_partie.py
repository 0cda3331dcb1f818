from dataclasses import replace

import pytest

from scorekeeper.engine import layoffs
from scorekeeper.engine.limits import MAX_ADJUSTMENTS, MAX_DEALS, MAX_NAME, MAX_NOTE, MAX_POINTS
from scorekeeper.engine.partie import Adjustment, check_names, check_partie, check_setup, lowest_draws, seat
from scorekeeper.engine.problems import RefusedError
from tests.engine.shorthand import ANNA, BELA, CILI, cards, codes, deal, game, laid, partie, said, with_player

FINE = deal(None, 5, 8)
EXTRA = Adjustment(ANNA, 10, "", 0)


@pytest.mark.parametrize(("drawn", "lowest"), [("K 3 A", [1]), ("K A 10", [0, 2]), ("JK A", [1])])
def test_the_lowest_value_deals_first_and_ties_draw_again(drawn, lowest):
    assert lowest_draws(cards(drawn), game()) == lowest


def test_a_two_draws_lower_than_a_nine_also_where_both_count_five():
    assert lowest_draws(cards("9 2 K"), game("danish")) == [1]


def test_players_are_seated_in_order_under_tidy_names():
    assert [(p.id, p.name) for p in seat([" Kis  Anna", "Béla"])] == [(0, "Kis Anna"), (1, "Béla")]


def test_names_must_tell_players_apart():
    assert not list(check_names(["A", "Bela", "Béla", "x" * MAX_NAME]))
    assert codes(check_names(["Anna", ""])) == codes(check_names(["x" * (MAX_NAME + 1)])) == ["bad_name"]
    problems = list(check_names(["Anna", "Béla", "ANNA"]))
    assert codes(problems) == ["duplicate_player"]
    assert said(problems) == ["Two players are called Anna. Add a letter to tell them apart."]


@pytest.mark.parametrize(
    ("setup", "faults"),
    [
        (partie(size=2), ""),
        (partie(size=8), ""),
        (partie(size=1), "player_count"),
        (partie(size=9), "player_count"),
        (with_player(partie(size=2), BELA, left=True), "player_count"),
        (partie(rules=game(pack="hungarian", packs=1)), ""),
        (partie(rules=game(pack="hungarian"), size=7), "pack_too_small"),
        (partie(rules=game(packs=1, hand_size=17)), "pack_too_small"),
        (partie(rules=game("rablo", packs=1, jokers=0, hand_size=17)), ""),
        (partie(first_dealer=3), "unknown_player"),
        (partie(next_dealer=3), "unknown_player"),
        (partie(adjustments=(replace(EXTRA, player=3),)), "unknown_player"),
        (
            partie(
                *[FINE] * MAX_DEALS,
                adjustments=(Adjustment(ANNA, MAX_POINTS, "x" * MAX_NOTE, 0),) * MAX_ADJUSTMENTS,
            ),
            "",
        ),
        (partie(*[FINE] * (MAX_DEALS + 1)), "too_large"),
        (partie(adjustments=(EXTRA,) * (MAX_ADJUSTMENTS + 1)), "too_large"),
        (partie(adjustments=(replace(EXTRA, points=-MAX_POINTS - 1),)), "too_large"),
        (partie(adjustments=(replace(EXTRA, note="x" * (MAX_NOTE + 1)),)), "too_large"),
        (with_player(partie(), CILI, start=MAX_POINTS + 1), "too_large"),
    ],
)
def test_what_can_be_set_up(setup, faults):
    assert codes(check_setup(setup)) == faults.split()


def test_too_few_cards_are_counted_out():
    assert said(check_setup(partie(rules=game("danish"), size=8))) == [
        "8 players need 58 cards, but only 55 are in play. Add a pack."
    ]


def test_problems_carry_the_number_of_their_deal():
    played = partie(FINE, deal(None, 1, 8), deal(None, 1, 8, overruled=True), deal(None, 5), first_dealer=3)
    assert [(p.code, p.deal) for p in check_partie(played)] == [
        ("unknown_player", None),
        ("impossible_total", 2),
        ("missing_hand", 4),
    ]


def test_the_deals_of_a_partie_share_one_limit_of_effort(monkeypatch):
    monkeypatch.setattr(layoffs, "MAX_SHARED_EFFORT", 50)
    played = deal(laid("5S 6S 7S"), laid(layoffs="8S", hand=5))
    problems = check_partie(partie(*[played] * 50, rules=game("danish"), size=2))
    assert set(codes(problems)) == {"too_large"}
    assert problems[0].deal > 1


def test_players_and_deals_are_found_by_id():
    played = partie(replace(FINE, id="a"), replace(FINE, id="b"))
    assert (played.index_of("b"), played.index_of("c")) == (1, None)
    assert played.player(BELA).name == played.names[BELA] == "Béla"
    with pytest.raises(RefusedError) as refusal:
        played.player(3)
    assert codes(refusal.value.problems) == ["unknown_player"]
