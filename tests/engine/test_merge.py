from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine import edits
from scorekeeper.engine.deals import ABSENT, Deal, Entry
from scorekeeper.engine.merge import Status, Submission, fitted, submit, waiting_for
from scorekeeper.engine.partie import check_partie
from tests.engine.shorthand import ANNA, BELA, CILI, DANI, codes, deal, game, laid, with_player
from tests.engine.submissions import Table
from tests.samples import EVENING, played

FIRST = deal(None, 47, 8, id="d1")


@pytest.fixture
def table() -> Table:
    return Table(played())


@pytest.fixture
def after_one_deal() -> Table:
    return Table(played(FIRST))


def test_a_whole_deal_is_recorded_in_standard_notation_with_its_time(table):
    assert table.send(deal(None, "king, 7", 8, id="a", at=EVENING)).status is Status.RECORDED
    assert table.partie.deals == (Deal("a", ANNA, entries={BELA: Entry("K 7"), CILI: Entry(8)}, at=EVENING),)


def test_a_deal_waits_for_every_hand_and_is_recorded_with_the_last(table):
    assert table.send(deal(id="a", romi=True)).status is Status.OPEN
    assert table.send(deal(None, 47, id="a"), follows=True).status is Status.OPEN
    assert (waiting_for(table.open_deal, table.partie), table.scores) == ([CILI], [])
    assert table.send(deal(None, None, 8, id="a"), follows=True).status is Status.RECORDED
    assert (table.scores, table.open_deal) == ([[0, 72, 33]], None)


@pytest.mark.parametrize(
    "again", [FIRST, replace(FIRST, id="other"), deal(None, 47, id="one hand"), deal(id="a late tap")]
)
def test_the_same_deal_sent_again_counts_once(after_one_deal, again):
    receipt = after_one_deal.send(again)
    assert (receipt.status, receipt.deal.id) == (Status.RECORDED, "d1")
    assert (after_one_deal.scores, after_one_deal.open_deal) == ([[0, 47, 8]], None)


def test_two_equal_deals_in_a_row_are_two_deals(after_one_deal):
    after_one_deal.send(replace(FIRST, id="d2"), after="d1")
    assert after_one_deal.scores == [[0, 47, 8], [0, 47, 8]]


def test_cards_and_their_total_agree_and_the_cards_are_kept(after_one_deal):
    after_one_deal.send(deal(None, 47, "5 3", id="other"))
    after_one_deal.send(replace(FIRST, id="third"))
    assert [one.entry(CILI).hand for one in after_one_deal.partie.deals] == ["5 3"]


@pytest.mark.parametrize(
    "other",
    [
        deal(None, 42, 8),
        deal(None, 47, 8, romi=True),
        deal(5, None, 8, out=BELA),
        deal(None, Entry(sat_out=47)),
    ],
)
def test_a_different_version_shows_both_and_changes_nothing(after_one_deal, other):
    receipt = after_one_deal.send(replace(other, id="other"))
    assert (receipt.status, receipt.theirs, receipt.partie) == (Status.CONFLICT, FIRST, played(FIRST))
    assert (receipt.deal.out, receipt.deal.romi) == (other.out, other.romi)
    assert receipt.deal.entry(BELA) == other.entry(BELA)


def test_a_version_that_was_seen_can_be_replaced_but_only_under_its_own_id(after_one_deal):
    seen = {"seen_entries": {BELA: (Entry(47),)}, "seen_outcomes": ((ANNA, False),)}
    for other in (deal(None, 42, 8, id="other"), deal(id="other", romi=True)):
        assert after_one_deal.send(other, **seen).status is Status.CONFLICT
    after_one_deal.send(deal(None, 42, 8, id="d1"), **seen)
    assert after_one_deal.scores == [[0, 42, 8]]


def test_a_romi_that_is_marked_just_after_the_last_hand_came_in_counts(after_one_deal):
    after_one_deal.send(deal(id="d1", romi=True), seen_outcomes=((ANNA, False),))
    assert after_one_deal.scores == [[0, 72, 33]]


def test_a_hand_for_a_cancelled_deal_does_not_land_in_the_next(table):
    table.send(deal(5, id="next", out=BELA))
    assert table.send(deal(None, None, 8, id="cancelled"), follows=True).status is Status.GONE
    assert table.scores == []


def test_a_waiting_deal_needs_no_hand_of_a_player_who_arrived_since():
    table = Table(edits.add_player(played(), "Dani", 0, after=CILI))
    table.send(FIRST, players=(ANNA, BELA, CILI))
    assert table.partie.deals[0].entry(DANI) == ABSENT


def test_a_partie_that_is_over_takes_corrections_but_no_further_deal():
    further = Submission(replace(FIRST, id="d2"), after="d1")
    assert submit(played(FIRST), None, further, over=True).status is Status.REFUSED
    assert submit(played(FIRST), None, Submission(FIRST, corrects=True), over=True).status is Status.RECORDED


def test_both_versions_can_be_kept_as_two_deals(after_one_deal):
    after_one_deal.send(deal(None, 42, 8, id="other"), before="d1")
    assert after_one_deal.scores == [[0, 42, 8], [0, 47, 8]]


def test_two_taps_on_different_winners_conflict(table):
    table.send(deal(id="a"))
    assert table.send(deal(id="b", out=BELA)).status is Status.CONFLICT
    assert table.open_deal.out == ANNA


def test_a_second_tap_on_the_winner_keeps_the_romi(table):
    table.send(deal(id="a", romi=True))
    assert table.send(deal(id="b")).status is Status.OPEN
    assert table.open_deal.romi


def test_melds_from_one_phone_and_the_hand_from_another_make_one_entry(table):
    table.send(deal(None, laid("7H 8H 9H"), id="a"))
    table.send(deal(None, 12, 8, id="b"))
    assert table.partie.deals[0].entry(BELA) == laid("7H 8H 9H", hand=12)


def test_one_table_entered_as_loose_cards_and_as_melds_is_not_counted_twice():
    table = Table(played(rules=game("danish", packs=2)))
    table.send(deal(None, laid("7H 8H 9H"), id="a"))
    assert table.send(deal(None, Entry(table="7H 8H 9H"), id="b")).status is Status.CONFLICT


def test_a_stale_correction_never_overwrites_a_newer_one(after_one_deal):
    assert after_one_deal.correct(deal(None, 42, id="d1"), seen=FIRST).status is Status.RECORDED
    assert after_one_deal.correct(deal(None, 45, id="d1"), seen=FIRST).status is Status.CONFLICT
    assert after_one_deal.scores == [[0, 42, 8]]


def test_corrections_of_different_hands_are_both_kept(after_one_deal):
    after_one_deal.correct(deal(None, 42, id="d1"), seen=FIRST)
    after_one_deal.correct(deal(None, None, 9, id="d1"), seen=FIRST)
    assert after_one_deal.scores == [[0, 42, 9]]


def test_correcting_the_winner_empties_their_hand_and_needs_the_former_winners(after_one_deal):
    refused = after_one_deal.correct(deal(id="d1", out=BELA), seen=FIRST)
    assert (refused.status, codes(refused.problems)) == (Status.REFUSED, ["missing_hand"])
    after_one_deal.correct(deal(30, id="d1", out=BELA), seen=FIRST)
    assert (after_one_deal.scores, after_one_deal.open_deal) == ([[30, 0, 8]], None)


def test_correcting_a_deleted_deal_touches_no_other():
    table = Table(edits.delete_deal(played(FIRST, FIRST), "d1"))
    assert table.correct(deal(None, 42, id="d1"), seen=FIRST).status is Status.GONE
    assert table.scores == [[0, 47, 8]]


@pytest.mark.parametrize(
    "nonsense", [deal(None, 5, 5, 5), deal(out=7), deal(None, 10**6), deal(None, "2 " * 300)]
)
def test_nonsense_is_refused_and_never_reaches_the_other_phones(table, nonsense):
    assert table.send(replace(nonsense, id="a")).status is Status.REFUSED
    assert table.open_deal is None


def test_a_leaver_needs_no_hand_unless_they_are_back_before_the_deal_is_recorded():
    table = Table(with_player(played(FIRST), CILI, left=True))
    table.send(deal(None, 5, id="d2"), after="d1")
    assert table.partie.deals[1].entry(CILI) == ABSENT
    table.send(deal(id="d3"), after="d2")
    table.partie = with_player(table.partie, CILI, left=False)
    assert table.send(deal(None, 5, id="d3"), after="d2").status is Status.OPEN
    table.send(deal(None, None, 6, id="d3"), after="d2")
    assert table.scores[2] == [0, 5, 6]


def test_a_forgotten_deal_sent_by_two_phones_is_put_in_once_and_leaves_the_open_deal():
    table = Table(played(FIRST, FIRST), deal(id="coming"))
    for phone in "ab":
        table.send(deal(None, 2, 3, id=phone), after="d1", before="d2")
    assert (table.scores, table.open_deal.id) == ([[0, 47, 8], [0, 2, 3], [0, 47, 8]], "coming")


def test_a_deal_that_two_phones_put_before_the_open_deal_counts_once_and_leaves_it():
    table = Table(played(FIRST), deal(id="coming"))
    for phone in "ab":
        table.send(deal(None, 2, 3, id=phone), after="d1", before="coming")
    assert (table.scores, table.open_deal.id) == ([[0, 47, 8], [0, 2, 3]], "coming")


def test_a_forgotten_deal_from_before_a_late_arrival_needs_no_hand_of_theirs():
    table = Table(edits.add_player(played(FIRST, FIRST), "Dani", 0, after=CILI))
    assert table.send(deal(None, 2, 3, id="a"), after="d1", before="d2").status is Status.RECORDED
    assert table.partie.deals[1].entry(DANI) == ABSENT


def test_a_waiting_deal_finds_its_place_after_the_one_before_it_was_deleted():
    table = Table(edits.delete_deal(played(FIRST, FIRST, deal(None, 2, 3)), "d2"))
    table.send(deal(None, 2, 3, id="third"), after="d2", earlier=("d1",))
    table.send(deal(None, 4, 5, id="fourth"), after="d3")
    assert table.scores == [[0, 47, 8], [0, 2, 3], [0, 4, 5]]


def test_a_waiting_deal_goes_after_the_latest_deal_that_its_phone_knew():
    table = Table(played(FIRST, FIRST))
    table.send(deal(None, 2, 3, id="third"), after="d1", earlier=("d1", "d2"))
    assert table.scores == [[0, 47, 8], [0, 47, 8], [0, 2, 3]]


def test_a_hand_for_the_open_deal_reaches_it_after_an_earlier_deal_came_back(after_one_deal):
    after_one_deal.open_deal = deal(None, 5, id="coming")
    after_one_deal.send(deal(None, None, 6, id="coming"))
    assert after_one_deal.scores == [[0, 47, 8], [0, 5, 6]]


def test_the_open_deal_forgets_a_player_who_was_taken_away():
    assert fitted(deal(None, 5, None, 6), played()) == deal(None, 5, None)
    assert fitted(deal(out=DANI), played()) is None


@dataclass
class Phone:
    """Sends what it entered in order, and notes the id that each deal got."""

    name: str
    #: For each deal, the players whose hands it entered.
    shares: list[set[int]]
    sent: int = 0
    after: str = ""

    def submission(self, truth: list[Deal]) -> tuple[Deal, int, str]:
        real = truth[self.sent]
        entries = {player: real.entry(player) for player in self.shares[self.sent]}
        return replace(real, id=f"{self.name}{self.sent}", entries=entries), self.sent + 1, self.after


@st.composite
def true_deals(draw) -> Deal:
    # Few figures, so that deals are often alike.
    hands = draw(st.lists(st.sampled_from([5, 23]), min_size=3, max_size=3))
    out = draw(st.sampled_from([ANNA, BELA]))
    return deal(*(None if p == out else h for p, h in enumerate(hands)), out=out, romi=draw(st.booleans()))


@settings(max_examples=150)
@given(st.lists(true_deals(), min_size=1, max_size=5), st.randoms(use_true_random=False))
def test_no_order_of_phones_and_retries_loses_or_doubles_a_deal(truth, random):
    table, history = Table(played()), []
    scorers = [random.choice(["", "", "a", "b", "ac"]) for _ in truth]
    phones = [
        Phone(name, [{ANNA, BELA, CILI} if name in scorer else {seat} for scorer in scorers])
        for seat, name in enumerate("abc")
    ]
    while ready := [phone for phone in phones if phone.sent <= min(len(table.scores), len(truth) - 1)]:
        phone = random.choice(ready)
        history.append(phone.submission(truth))
        for sent, number, after in (history[-1], *random.choices(history, k=random.randint(0, 2))):
            receipt = table.send(sent, after=after)
            assert receipt.status in (Status.RECORDED, Status.OPEN)
            if number == phone.sent + 1:
                phone.after = receipt.deal.id
        phone.sent += 1
    assert table.scores == Table(played(*truth)).scores
    assert (table.open_deal, check_partie(table.partie)) == (None, [])
