from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from scorekeeper.engine import edits
from scorekeeper.engine.deals import Deal, Entry
from scorekeeper.engine.history import difference, same_deal, undo
from scorekeeper.engine.partie import Partie, check_partie
from scorekeeper.engine.problems import RefusedError
from scorekeeper.engine.stakes import Stakes
from tests.engine.shorthand import ANNA, BELA, CILI, DANI, codes, deal, game, with_player
from tests.samples import played

START = edits.add_adjustment(
    played(deal(None, 10, 20), deal(5, None, "A", out=BELA), deal(None, 7, 8), stakes=Stakes(Decimal(10))),
    BELA,
    5,
    "Misdeal",
)


def recorded(partie: Partie, deal_id: str = "new", position: int | None = None) -> Partie:
    new = Deal(
        deal_id, ANNA, entries={player: Entry(hand=9) for player in partie.player_ids if player != ANNA}
    )
    return edits.insert_deal(partie, new, len(partie.deals) if position is None else position)


CHANGES = {
    "a new deal": recorded,
    "a forgotten deal": lambda p: recorded(p, "forgotten", 1),
    "a correction": lambda p: edits.replace_deal(p, replace(p.deals[0], romi=True)),
    "deleting the first deal": lambda p: edits.delete_deal(p, "d1"),
    "deleting the last deal": lambda p: edits.delete_deal(p, "d3"),
    "a late arrival": lambda p: edits.add_player(p, "Dani", "worst", after=ANNA),
    "a new name": lambda p: with_player(p, ANNA, name="Panni"),
    "a leaver": lambda p: with_player(p, CILI, left=True),
    "a change of seats": lambda p: edits.move_player(p, ANNA, after=BELA),
    "a dealer by hand": lambda p: edits.set_dealer(p, CILI),
    "agreed points": lambda p: edits.add_adjustment(p, ANNA, -10, ""),
    "agreed points taken back": lambda p: replace(p, adjustments=()),
    "new rules": lambda p: edits.change_rules(p, game(pack="hungarian", packs=3)),
    "stakes in a smaller coin": lambda p: replace(p, stakes=Stakes(Decimal("10.00"))),
    "ending early": lambda p: replace(p, ended_early=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_can_be_undone_and_done_again(change):
    changed = CHANGES[change](START)
    undone = undo(changed, difference(START, changed))
    assert repr(changed) != repr(START)
    assert repr(undone) == repr(START)
    assert repr(undo(undone, difference(changed, undone))) == repr(changed)


@pytest.mark.parametrize("seed", range(25))
def test_undoing_a_whole_evening_backwards_passes_through_every_earlier_sheet(seed):
    states = [START]
    for change in Random(seed).sample(list(CHANGES.values()), 10):
        states.append(change(states[-1]))
    current = states[-1]
    for before, after in zip(states[-2::-1], states[::-1], strict=False):
        current = undo(current, difference(before, after))
        assert current == before


@pytest.mark.parametrize("change", CHANGES)
def test_undoing_an_older_change_keeps_a_deal_recorded_since_or_is_refused(change):
    changed = CHANGES[change](START)
    later = recorded(changed, "later")
    if change in ("a late arrival", "a dealer by hand"):
        with pytest.raises(RefusedError):
            undo(later, difference(START, changed))
    else:
        assert undo(later, difference(START, changed)) == recorded(START, "later")


def test_a_difference_holds_only_the_deals_that_were_touched():
    change = difference(START, CHANGES["a correction"](START))
    assert [one.id for one in (*change.before.deals, *change.after.deals)] == ["d1", "d1"]


def test_a_deal_that_was_corrected_since_cannot_be_unrecorded():
    first = recorded(START)
    corrected = edits.replace_deal(first, deal(None, 2, 3, id="new"))
    with pytest.raises(RefusedError) as refused:
        undo(corrected, difference(START, first))
    assert codes(refused.value.problems) == ["changed_since"]


def test_a_deleted_deal_comes_back_once_only():
    change = difference(START, edits.delete_deal(START, "d2"))
    with pytest.raises(RefusedError):
        undo(START, change)


def test_a_deleted_deal_comes_back_after_a_late_arrival_and_further_agreed_points():
    without = edits.delete_deal(START, "d2")
    later = edits.add_adjustment(edits.add_player(without, "Dani", 0, after=CILI), DANI, 3, "")
    back = undo(later, difference(START, without))
    assert [one.id for one in back.deals] == ["d1", "d2", "d3"]
    assert back.deals[1].entry(DANI).absent
    assert [adjustment.after_deal for adjustment in back.adjustments] == [3, 3]
    assert check_partie(back) == []


def test_agreed_points_outlast_the_undoing_of_the_deal_before_them():
    first = recorded(START)
    undone = undo(edits.add_adjustment(first, CILI, 4, ""), difference(START, first))
    assert undone == edits.add_adjustment(START, CILI, 4, "")


def test_undoing_agreed_points_never_drops_later_ones():
    first = edits.add_adjustment(START, ANNA, 4, "")
    with pytest.raises(RefusedError):
        undo(edits.add_adjustment(first, CILI, 4, ""), difference(START, first))


def test_sitting_out_for_an_agreed_one_differs_from_just_sitting_out():
    assert not same_deal(deal(None, 5, Entry(sat_out=1)), deal(None, 5, Entry(sat_out=True)))
    assert not same_deal(Deal(), Deal(entries={ANNA: Entry(sat_out=0)}))


def test_an_empty_entry_is_the_same_as_none():
    assert same_deal(deal(None, 5), Deal(out=ANNA, entries={BELA: Entry(hand=5)}))


@pytest.mark.parametrize("change", ["a new deal", "a correction"])
def test_a_late_arrival_is_not_in_the_way_of_undoing_an_earlier_deal(change):
    def joined(partie):
        return edits.add_player(partie, "Dani", 0, after=CILI)

    changed = CHANGES[change](START)
    assert undo(joined(changed), difference(START, changed)).deals == joined(START).deals
