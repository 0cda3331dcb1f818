from dataclasses import replace

import pytest

from scorekeeper.engine.deals import ABSENT, Entry
from scorekeeper.engine.partie import Adjustment
from scorekeeper.engine.sheet import ExtraLine, replay
from tests.engine.shorthand import ANNA, BELA, CILI, SAT_OUT, deal, game, partie, with_player

PLAIN = deal(None, 10, 20)
WITHOUT_CILI = deal(None, 10, ABSENT)


def dealers(played):
    """The initial of each deal's dealer, and of the next one."""
    sheet = replay(played)
    return "".join(played.names[line.dealer][0] for line in sheet.deal_lines) + sheet.next_dealer.name[0]


def standings(played):
    return [(standing.total, standing.place) for standing in replay(played).standings]


def winners(played):
    return [player.name for player in replay(played).winners]


def test_totals_run_down_the_sheet():
    sheet = replay(partie(PLAIN, deal(30, None, 2, out=BELA)))
    assert [(line.number, line.totals) for line in sheet.lines] == [
        (1, {0: 0, 1: 10, 2: 20}),
        (2, {0: 30, 1: 10, 2: 22}),
    ]
    assert [(s.player.name, s.place, s.gap) for s in sheet.ranking] == [
        ("Béla", 1, 0),
        ("Cili", 2, 12),
        ("Anna", 3, 20),
    ]


@pytest.mark.parametrize(
    ("played", "order"),
    [
        (partie(), "A"),
        (partie(PLAIN, PLAIN, PLAIN), "ABCA"),
        (partie(PLAIN, PLAIN, first_dealer=CILI), "CAB"),
        (partie(PLAIN, deal(None, SAT_OUT, 5), PLAIN), "ACAB"),
        (partie(PLAIN, replace(PLAIN, dealer=ANNA), PLAIN), "AABC"),
        (partie(PLAIN, next_dealer=ANNA), "AA"),
        (partie(WITHOUT_CILI, WITHOUT_CILI, WITHOUT_CILI, PLAIN), "ABABC"),
        (with_player(partie(PLAIN, WITHOUT_CILI), CILI, left=True), "ABA"),
        (with_player(partie(PLAIN, next_dealer=CILI), CILI, left=True), "AA"),
    ],
)
def test_the_deal_passes_clockwise_among_those_who_play(played, order):
    assert dealers(played) == order


def test_a_line_holds_its_deal_and_scores():
    [line] = replay(partie(PLAIN)).deal_lines
    assert (line.deal, [score.points for score in line.scores.values()]) == (PLAIN, [0, 10, 20])


def test_a_deal_that_nobody_played_still_has_a_dealer():
    assert dealers(partie(deal(SAT_OUT, SAT_OUT, SAT_OUT, out=None))) == "AB"


def test_the_rotation_starts_at_the_next_dealer():
    played = with_player(partie(size=4, first_dealer=CILI), ANNA, left=True)
    assert [player.name for player in replay(played).rotation] == ["Cili", "Dani", "Béla"]


@pytest.mark.parametrize(
    ("rules", "deals", "ending", "progress"),
    [
        (game(), 0, None, 0),
        (game(), 6, None, 6 / 7),
        (game(), 7, "deals", 1),
        (game(), 8, "deals", 1),
        (game(score=200), 8, None, 0.8),
        (game(score=100), 5, "score", 1),
        (game(score=101), 5, None, 100 / 101),
        (game(score=100, deals=4), 2, None, 0.5),
        (game(score=100, deals=4), 4, "deals", 1),
        (game(score=50, deals=4), 3, "score", 1),
        (game("rablo-100", score=300), 3, "score", 1),
        (game(scoring="minus_hand", score=-40), 1, None, 0.5),
        (game(scoring="minus_hand", score=-40), 2, "score", 1),
    ],
)
def test_a_partie_ends_at_whichever_comes_first(rules, deals, ending, progress):
    played = partie(*[PLAIN] * deals, rules=rules)
    assert (replay(played).ending, replay(played).progress) == (ending, progress)
    assert winners(played) == (["Anna"] if ending else [])


def test_a_partie_can_end_early_but_has_no_winner_without_a_deal():
    sheet = replay(partie(PLAIN, ended_early=True))
    assert (sheet.ending, sheet.progress, winners(sheet.partie)) == ("early", 1, ["Anna"])
    assert winners(partie(ended_early=True)) == []


def test_no_score_ends_a_partie_before_its_first_deal():
    sheet = replay(partie(rules=game(score=50), adjustments=(Adjustment(ANNA, 60, "", 0),)))
    assert (sheet.finished, sheet.progress) == (False, 1)


def test_only_the_totals_after_the_last_deal_decide():
    rules = game("danish", score=100)
    up = deal(Entry(table=100), Entry(table=125, hand=5))
    down = deal(Entry(table=0, hand=30), Entry(table=0, hand=30), out=None)
    assert winners(partie(up, rules=rules, size=2)) == ["Béla"]
    assert [s.gap for s in replay(partie(up, rules=rules, size=2)).standings] == [-20, 0]
    assert not replay(partie(up, down, rules=rules, size=2)).finished


def test_equal_totals_share_a_place():
    played = partie(deal(None, 9, 20), deal(9, None, 4, out=BELA), rules=game(deals=2))
    assert standings(played) == [(9, 1), (9, 1), (24, 3)]
    assert winners(played) == ["Anna", "Béla"]


@pytest.mark.parametrize("away", [SAT_OUT, ABSENT])
@pytest.mark.parametrize("scoring", ["penalty", "minus_hand"])
def test_nobody_wins_by_being_away(away, scoring):
    played = partie(deal(away, 5, 8, out=None), rules=game(deals=1, scoring=scoring))
    ranking = [(s.player.name, s.place, abs(s.gap)) for s in replay(played).ranking]
    assert ranking == [("Béla", 1, 0), ("Cili", 2, 3), ("Anna", None, 0)]
    assert winners(played) == ["Béla"]


@pytest.mark.parametrize("away", [Entry(sat_out=1), Entry(sat_out=1, absent=True)])
def test_an_agreed_figure_keeps_the_place(away):
    assert standings(partie(deal(None, 5, away))) == [(0, 1), (5, 3), (1, 2)]


def test_where_the_table_scores_being_away_is_no_advantage():
    played = partie(deal(Entry(table=30), Entry(table=0, hand=5), SAT_OUT), rules=game("danish"))
    assert standings(played) == [(30, 1), (-5, 3), (0, 2)]


@pytest.mark.parametrize(
    ("start", "result"), [(None, (20, None)), (0, (20, 2)), (50, (70, 3)), ("worst", (40, 3))]
)
def test_a_late_arrival_has_a_place_from_an_agreed_start(start, result):
    played = with_player(partie(WITHOUT_CILI, WITHOUT_CILI, PLAIN), CILI, start=start)
    assert standings(played)[CILI] == result


@pytest.mark.parametrize("rules", [game(), game("danish")], ids=["classic", "danish"])
@pytest.mark.parametrize("start", [0, "worst"])
def test_a_player_who_came_after_the_last_deal_ends_without_a_place(rules, start):
    running = with_player(partie(WITHOUT_CILI, rules=rules), CILI, start=start)
    assert standings(running)[CILI][1] is not None
    over = replace(running, ended_early=True)
    assert ([place for _, place in standings(over)], winners(over)) == ([1, 2, None], ["Anna"])


def test_a_leader_who_leaves_passes_on_the_lead_but_wins_if_no_deal_follows():
    played = with_player(partie(PLAIN), ANNA, left=True)
    assert standings(played) == [(0, None), (10, 1), (20, 2)]
    assert winners(replace(played, ended_early=True)) == ["Anna"]


def test_the_worst_total_is_the_lowest_where_the_highest_wins():
    played = with_player(partie(WITHOUT_CILI, rules=game("rablo-100")), CILI, start="worst")
    assert replay(played).lines[-1] == ExtraLine(CILI, -10, None, {ANNA: 100, BELA: -10, CILI: -10})


def test_the_worst_total_before_the_first_deal_is_nothing():
    assert standings(with_player(partie(PLAIN), CILI, start="worst"))[CILI] == (20, 3)


def test_a_start_does_not_cover_deals_missed_later():
    played = with_player(partie(WITHOUT_CILI, PLAIN, WITHOUT_CILI), CILI, start=5)
    assert standings(played)[CILI] == (25, None)


def test_penalties_and_bonuses_stand_where_they_were_agreed():
    extras = (Adjustment(ANNA, 5, "late", 9), Adjustment(ANNA, -2, "tea", 1), Adjustment(ANNA, 1, "", -1))
    lines = replay(partie(PLAIN, PLAIN, adjustments=extras)).lines
    assert [line.totals[ANNA] for line in lines] == [1, 1, -1, -1, 4]
    assert [line.adjustment for line in lines[::2]] == list(extras[::-1])
