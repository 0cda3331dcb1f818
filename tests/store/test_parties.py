from dataclasses import replace

import pytest

from scorekeeper.engine import edits
from scorekeeper.engine.deals import Entry
from scorekeeper.engine.merge import Status, Submission
from scorekeeper.engine.problems import RefusedError
from scorekeeper.store import rows
from scorekeeper.store.parties import MAX_PHONES
from scorekeeper.store.records import Kind, LiveState, NoSuchLinkError, ReadOnlyLinkError, Write
from tests.engine.shorthand import ANNA, BELA, CILI, DANI, codes, deal, game, with_player
from tests.samples import EVENING, eventful_evening, hostile_evening, played
from tests.store.shorthand import every_row

HANDS = deal(None, 47, 8, id="a")


def fine(partie):
    return edits.add_adjustment(partie, ANNA, 10, "")


def test_a_partie_comes_back_as_it_went_in(store):
    odd_figures = played(deal(None, 5, Entry(sat_out=0)), deal(None, 5, Entry(sat_out=True)))
    for partie in (eventful_evening(), hostile_evening(), odd_figures):
        stored = store.parties.open(store.start(partie)).partie
        assert repr(replace(stored, id=partie.id)) == repr(partie)


def test_every_change_raises_the_version_for_both_links(store, token):
    watching, versions = store.parties.open(token).watch_token, []
    for change in (
        lambda: store.parties.take_seat(token, "phone", BELA),
        lambda: store.record(token, deal()),
        lambda: store.record(token, HANDS),
        lambda: store.edit(token, fine),
        lambda: store.parties.undo(token, Write(), 3),
        lambda: store.clubs.rename_player(store.club, "Anna", "Panni"),
        lambda: store.parties.play_again(token, Write(), EVENING),
        lambda: store.parties.set_deleted(token, Write(), True),
    ):
        versions.append(store.parties.version(token))
        change()
        assert store.parties.version(token) == store.parties.version(watching) > versions[-1]


def test_a_write_that_changes_nothing_leaves_no_trace(store, token):
    store.parties.submit(token, Write(), Submission(HANDS))
    before = every_row(store.database)
    assert store.edit(token, lambda partie: partie) is None
    assert store.parties.submit(token, Write(), Submission(replace(HANDS, id="b"))).deal.id == "a"
    store.parties.set_deleted(token, Write(), False)
    store.parties.undo(token, Write(), 1)
    store.parties.undo(token, Write(), 99)
    assert every_row(store.database) == before


def test_a_retried_edit_counts_once(store, token):
    write = Write()
    assert store.edit(token, fine, write) == store.edit(token, fine, write) == 2
    assert store.totals(token)["Anna"] == 10


def test_a_retried_deal_does_not_come_back_after_it_was_undone(store, token):
    write = Write()
    store.parties.submit(token, write, Submission(HANDS))
    store.parties.undo(token, Write(), 2)
    retried = store.parties.submit(token, write, Submission(HANDS))
    assert (retried.status, retried.deal.id, retried.partie.deals) == (Status.RECORDED, "a", ())


def test_a_retried_undo_or_deletion_does_not_outdo_what_came_after_it(store, token):
    undoing, deleting = Write(), Write()
    store.edit(token, fine)
    store.parties.undo(token, undoing, 2)
    store.parties.undo(token, Write(), 3)
    store.parties.set_deleted(token, deleting, True)
    store.parties.set_deleted(token, Write(), False)
    store.parties.undo(token, undoing, 2)
    store.parties.set_deleted(token, deleting, True)
    assert (store.totals(token)["Anna"], store.parties.open(token).deleted) == (10, False)


def test_the_log_says_what_changed_and_from_which_seat(store, token):
    store.parties.submit(token, Write(seat=BELA), Submission(HANDS))
    correction = Submission(deal(None, 42, id="a"), corrects=True, seen_entries={BELA: (Entry(47),)})
    store.parties.submit(token, Write(seat=99), correction)
    assert [(change.kind, change.seat, change.subject.get("number")) for change in store.log(token)] == [
        (Kind.STARTED, None, None),
        (Kind.DEAL_RECORDED, "Béla", 1),
        (Kind.DEAL_CORRECTED, None, 1),
    ]
    assert [change.number for change in store.parties.changes(token, before=3, limit=1)] == [2]


def test_undo_steps_back_through_the_changes(store, token):
    store.record(token, HANDS)
    store.edit(token, fine)
    for expected in ({"Anna": 0, "Béla": 47, "Cili": 8}, {"Anna": 0, "Béla": 0, "Cili": 0}):
        store.parties.undo(token, Write(), store.parties.open(token).last_change.number)
        assert store.totals(token) == expected
    assert store.parties.open(token).last_change is None


def test_undoing_each_undo_in_turn_switches_the_first_change_off_and_on(store, token):
    store.edit(token, fine)
    for number, in_force in zip(range(2, 7), (False, True, False, True, False), strict=True):
        store.parties.undo(token, Write(), number)
        assert (store.totals(token)["Anna"] == 10) is in_force
        assert store.log(token)[1].undone is not in_force


def test_undoing_an_arrival_frees_their_seat_and_their_part_of_the_open_deal(store, token):
    arrival = store.edit(token, lambda partie: edits.add_player(partie, "Dani", None, CILI))
    store.parties.take_seat(token, "phone", DANI)
    store.record(token, deal(None, None, None, 5))
    store.parties.undo(token, Write(), arrival)
    assert store.parties.open(token).live.seats == {}
    assert store.record(token, HANDS).status is Status.RECORDED


def test_a_refused_change_writes_nothing(store, token):
    before = every_row(store.database)
    with pytest.raises(RefusedError) as refused:
        store.edit(token, lambda partie: with_player(partie, BELA, name="anna"))
    assert codes(refused.value.problems) == ["duplicate_player"]
    assert every_row(store.database) == before


def test_a_partie_takes_only_so_many_changes(store, token, monkeypatch):
    monkeypatch.setattr(rows, "MAX_CHANGES", 2)
    store.record(token, HANDS)
    with pytest.raises(RefusedError) as refused:
        store.record(token, HANDS)
    assert (codes(refused.value.problems), store.totals(token)["Béla"]) == (["too_large"], 47)


def test_a_watching_link_reads_but_cannot_write_and_shows_no_wider_link(store, token):
    store.record(token, HANDS)
    following = store.parties.play_again(token, Write(), EVENING)
    parties, watching = store.parties, store.parties.open(token).watch_token
    before = every_row(store.database)
    for write in (
        lambda: store.edit(watching, fine),
        lambda: store.record(watching, HANDS),
        lambda: parties.close_open_deal(watching, "a"),
        lambda: parties.take_seat(watching, "phone", ANNA),
        lambda: parties.undo(watching, Write(), 2),
        lambda: parties.set_deleted(watching, Write(), True),
        lambda: parties.replace_link(watching, Write()),
        lambda: parties.play_again(watching, Write(), EVENING),
    ):
        with pytest.raises(ReadOnlyLinkError):
            write()
    assert every_row(store.database) == before
    seen = parties.open(watching)
    assert (seen.may_score, seen.next_token) == (False, parties.open(following).watch_token)
    assert not any(
        wider in repr((seen, store.log(watching))) for wider in (token, following, store.club.token)
    )
    assert store.clubs.club_token_of(watching) is None


def test_only_a_partie_link_opens_a_partie(store, token):
    for wrong in ("", store.club.token, store.parties.open(token).id, token.swapcase()):
        for use in (store.parties.open, store.parties.version, lambda link: store.edit(link, fine)):
            with pytest.raises(NoSuchLinkError):
                use(wrong)
        assert store.log(wrong) == []


@pytest.mark.parametrize("scoring", [False, True])
def test_a_replaced_link_opens_nothing(store, token, scoring):
    old = store.parties.open(token)
    store.parties.replace_link(token, Write(), scoring="new" if scoring else None)
    new = store.parties.open("new" if scoring else token)
    assert (new.id, new.may_score, new.token != token) == (old.id, True, scoring)
    for dead in {old.token, old.watch_token} - {new.token}:
        with pytest.raises(NoSuchLinkError):
            store.parties.open(dead)


def test_an_earlier_partie_does_not_lead_to_a_replaced_link(store, token):
    following = store.parties.play_again(token, Write(), EVENING)
    store.parties.replace_link(following, Write(), scoring="new")
    assert store.parties.open(token).next_token is None


def test_a_deleted_partie_takes_no_deals_and_comes_back_whole(store, token):
    store.record(token, HANDS)
    store.parties.set_deleted(token, Write(), True)
    with pytest.raises(RefusedError):
        store.record(token, HANDS)
    store.parties.set_deleted(token, Write(), False)
    assert store.totals(token) == {"Anna": 0, "Béla": 47, "Cili": 8}


def test_the_open_deal_is_shared_and_closes_only_by_its_id_and_with_every_hand_seen(store, token):
    opened = store.record(token, deal(None, 47)).deal
    store.parties.close_open_deal(token, "an earlier one", seen=[ANNA, BELA])
    store.parties.close_open_deal(token, opened.id, seen=[])
    assert store.parties.open(token).live.open_deal == opened
    store.parties.close_open_deal(token, opened.id, seen=[ANNA, BELA])
    assert store.parties.open(token).live == LiveState()


def test_a_phone_holds_one_seat_and_the_oldest_phones_are_forgotten(store, token):
    for phone in range(MAX_PHONES + 1):
        store.parties.take_seat(token, str(phone), ANNA)
    store.parties.take_seat(token, "1", BELA)
    store.parties.take_seat(token, "2", None)
    assert store.parties.open(token).live.seats == {"1": BELA} | {
        str(n): ANNA for n in range(3, MAX_PHONES + 1)
    }


def test_everyone_who_plays_again_gets_the_same_partie_and_keeps_their_seat(store):
    token, write = store.start(played(HANDS, rules=game(deals=1))), Write()
    store.parties.take_seat(token, "phone", CILI)
    following = store.parties.play_again(token, write, EVENING)
    assert (
        store.parties.play_again(token, Write(), EVENING) == store.parties.open(token).next_token == following
    )
    opened = store.parties.open(following)
    assert (opened.partie.deals, opened.partie.first_dealer, opened.live.seats) == ((), BELA, {"phone": CILI})
    store.record(following, HANDS)
    assert store.parties.play_again(token, write, EVENING) == following
    assert store.parties.play_again(token, Write(), EVENING) != following


def play_again_too_soon(store):
    token = store.start(played(HANDS, rules=game(deals=1)))
    return token, store.parties.play_again(token, Write(), EVENING)


def without_deals(partie):
    return replace(partie, deals=())


def test_a_partie_that_runs_again_calls_off_the_next(store):
    token, following = play_again_too_soon(store)
    store.edit(token, without_deals)
    assert store.parties.open(following).deleted
    store.record(token, HANDS)
    assert store.parties.open(token).next_token is None
    assert store.parties.play_again(token, Write(), EVENING) != following


def test_a_correction_that_leaves_the_partie_over_keeps_the_next(store):
    token, following = play_again_too_soon(store)
    store.edit(token, lambda partie: replace(partie, first_dealer=CILI))
    assert store.parties.open(token).next_token == following


@pytest.mark.parametrize(
    "use",
    [
        lambda store, token: store.record(token, HANDS),
        lambda store, token: store.record(token, deal(None, 5)),
        lambda store, token: store.edit(token, lambda partie: replace(partie, first_dealer=CILI)),
    ],
    ids=["a deal", "one hand", "a setting"],
)
def test_a_next_partie_in_use_is_not_called_off(store, use):
    token, following = play_again_too_soon(store)
    use(store, following)
    store.edit(token, without_deals)
    assert not store.parties.open(following).deleted
