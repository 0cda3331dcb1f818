from dataclasses import replace

import pytest

from scorekeeper.engine.deal_checks import check_deal
from scorekeeper.engine.deals import Entry
from scorekeeper.engine.merge import Status
from scorekeeper.engine.slips import check_entered
from tests.engine.shorthand import ANNA, SAT_OUT, codes, deal, game
from tests.engine.submissions import Table
from tests.samples import played

DANISH = replace(played(), rules=game("danish"))


@pytest.mark.parametrize(
    ("winner", "loser", "slips"),
    [
        (0, 30, ["nothing_laid"]),
        ("5", 0, ["nothing_laid"]),
        (5, "K", ["nothing_laid"]),
        (5, "K K", []),
        (15, 0, []),
        (235, 200, []),
        (240, 200, ["impossible_total"]),
    ],
)
def test_tables_that_cannot_all_be_true_are_a_slip_on_a_phone_but_pass_in_a_file(winner, loser, slips):
    entered = deal(Entry(table=winner), Entry(table=loser, hand=20), SAT_OUT)
    assert codes(check_entered(entered, DANISH)) == slips
    assert not check_deal(entered, DANISH.player_ids, DANISH.rules)


def test_a_table_that_is_not_in_yet_may_hold_the_meld():
    assert "nothing_laid" not in codes(check_entered(deal(Entry(table="5")), DANISH))


def test_going_out_with_an_empty_table_is_refused_where_the_table_scores():
    table = Table(replace(played(), rules=game("danish")))
    empty = deal(Entry(table=0), Entry(table=0, hand=5), Entry(table=15, hand=5), id="a")
    assert [(p.code, p.players) for p in table.send(empty).problems] == [("nothing_laid", (ANNA,))]
    assert table.send(replace(empty, overruled=True)).status is Status.RECORDED


def test_an_empty_table_from_a_file_is_not_in_the_way_of_correcting_another_hand():
    imported = deal(Entry(table=0), Entry(table=0, hand=5), Entry(table=15, hand=5), id="d1")
    table = Table(replace(played(imported), rules=game("danish")))
    receipt = table.correct(deal(None, Entry(table=0, hand=10), id="d1"), seen=imported)
    assert (receipt.status, receipt.deal.overruled) == (Status.RECORDED, False)
