import pytest

from scorekeeper.engine.merge import Status
from tests.engine.shorthand import BELA, CILI, codes, deal
from tests.engine.submissions import Table
from tests.samples import played


@pytest.fixture
def table() -> Table:
    return Table(played())


def test_a_problem_across_hands_keeps_the_deal_open_until_it_is_overruled(table):
    table.send(deal(None, "A A A A A", id="a"))
    receipt = table.send(deal(None, None, "A A A A", id="b"))
    assert receipt.status is Status.REFUSED
    assert [(p.code, p.players) for p in receipt.problems] == [("too_many_copies", (BELA, CILI))]
    table.send(deal(id="a", overruled=True))
    assert (table.scores, table.partie.deals[0].overruled) == ([[0, 55, 44]], True)


def test_a_hand_that_is_overruled_early_need_not_be_overruled_again_after_the_last(table):
    assert "impossible_total" in codes(table.send(deal(None, 1, id="a")).problems)
    assert codes(table.send(deal(None, 1, id="a", overruled=True)).problems) == ["missing_hand"]
    table.send(deal(None, None, 8, id="b"))
    assert (table.scores, table.partie.deals[0].overruled) == ([[0, 1, 8]], True)


def test_an_early_overruling_does_not_cover_the_hands_that_follow(table):
    table.send(deal(None, 1, id="a", overruled=True))
    typo = deal(None, None, 190, id="a")
    assert [problem.players for problem in table.send(typo).problems] == [(CILI,)]
    table.send(deal(None, None, 19, id="a"), seen_entries={CILI: (typo.entry(CILI),)})
    assert table.scores == [[0, 1, 19]]


def test_an_overruling_does_not_cover_a_breach_that_its_phone_had_not_shown(table):
    table.send(deal(None, None, 190, id="a"))
    receipt = table.send(
        deal(None, 1, id="a", overruled=True), seen_breaches=(("impossible_total", (BELA,)),)
    )
    assert [problem.players for problem in receipt.problems] == [(CILI,)]
    assert table.scores == []
    table.send(deal(id="a", overruled=True), seen_breaches=(("impossible_total", (CILI,)),))
    assert table.scores == [[0, 1, 190]]


def test_an_early_overruling_is_spent_once_its_hand_has_been_corrected(table):
    table.send(deal(None, 1, id="a", overruled=True))
    recorded = table.send(deal(None, None, 8, id="a")).deal
    corrected = table.correct(deal(None, 12, id="a"), seen=recorded).deal
    assert table.correct(deal(None, 1, id="a"), seen=corrected).status is Status.REFUSED


def test_an_overruling_does_not_cover_another_impossible_figure_in_the_same_hand():
    overruled = deal(None, 1, 8, id="d1", overruled=True)
    assert Table(played(overruled)).correct(deal(None, 190, id="d1"), seen=overruled).status is Status.REFUSED


def test_what_cannot_be_added_up_cannot_be_overruled(table):
    assert table.send(deal(None, "Z", 8, id="a", overruled=True)).status is Status.REFUSED
    assert table.scores == []


def test_an_overruling_covers_its_own_breach_and_ends_with_it():
    overruled = deal(None, 1, 8, id="d1", overruled=True)
    table = Table(played(overruled))
    assert table.correct(deal(None, None, 1, id="d1"), seen=overruled).status is Status.REFUSED
    assert table.correct(deal(None, None, 9, id="d1"), seen=overruled).deal.overruled
    assert not table.correct(deal(None, 2, id="d1"), seen=overruled).deal.overruled
