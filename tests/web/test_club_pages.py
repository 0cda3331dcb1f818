import io
import re

import openpyxl
import pytest

from tests.web.test_partie_pages import hidden, text_of


def finished(host, names, out, *hands, **values):
    link = host.start(names, deals="1", **values)
    host.play(link, out, *hands)
    return link


def test_history_is_paged_and_filtered_by_player_and_game(host):
    links = [host.start(["Anna", "Béla"]) for _ in range(21)] + [host.start(["Anna", "Cili"], game="rablo")]

    def listed(query):
        return re.findall(r"/p/[\w-]+", host.get(f"{host.club}?{query}").text)

    assert sorted(listed("") + listed("page=2")) == sorted(links)
    assert listed("player=cili") == listed("game=rablo") == links[-1:]


def test_standings_split_a_shared_win_and_keep_to_the_period(host):
    finished(host, ["Anna", "Béla"], 0, 20)
    host.post(f"{finished(host, ['Anna', 'Béla'], 1, 10)}/points", player="1", points="10")
    standings = text_of(host.get(f"{host.club}/standings"))
    assert "Anna 1.5 2 1 5 Béla 0.5 2 1 10" in standings
    assert "Anna 1:0 Béla 0:1" in standings
    assert "No finished partie" in host.get(f"{host.club}/standings?to=2020-01-01").text


def test_standings_order_equal_wins_by_how_the_players_finished(host):
    finished(host, ["Dani", "Anna", "Béla", "Cili"], 0, 30, 20, 10)
    assert re.findall(r'"row">(\w+)', host.get(f"{host.club}/standings").text)[:4] == [
        "Dani",
        "Cili",
        "Béla",
        "Anna",
    ]


def test_standings_without_a_whole_partie_go_by_deals_gone_out_and_then_the_penalty(host):
    link = host.start(["Anna", "Béla", "Cili", "Zoli"])
    host.play(link, 3, 30, 20, 2)
    host.play(link, 3, 30, 20, 2)
    host.play(link, 0, 20, 2, 30)
    host.post(f"{link}/end")
    assert re.findall(r'"row">(\w+)', host.get(f"{host.club}/standings").text) == [
        "Zoli",
        "Anna",
        "Cili",
        "Béla",
    ]


def test_standings_put_a_player_without_a_place_below_the_last(host):
    link = host.start(["Anna", "Béla", "Cili"], deals="2")
    host.play(link, 0, 2, 30)
    host.post(f"{link}/players/2", change="leave")
    host.play(link, 0, 90)
    assert re.findall(r'"row">(\w+)', host.get(f"{host.club}/standings").text)[:3] == ["Anna", "Béla", "Cili"]


def test_a_player_who_joins_after_the_last_deal_pays_nothing_and_is_in_the_next_partie(host):
    link = finished(host, ["Anna", "Béla"], 0, 20)
    host.post(f"{link}/stakes", mode="points", amount="10")
    host.post(f"{link}/players", name="Dani", after="1", starts_from="worst")
    result = text_of(host.get(link))
    assert ("Dani did not play" in result, "Béla pays" in result, "Dani pays" in result) == (
        True,
        True,
        False,
    )
    assert "Dani 0 0 0" in text_of(host.get(f"{host.club}/standings"))
    assert host.totals(host.post(f"{link}/again").location) == [0, 0, 0]


def test_merging_two_players_is_asked_about_first_and_keeps_both_histories(host):
    finished(host, ["Anna", "Béla"], 0, 20)
    second = finished(host, ["Anna", "Bella"], 1, 10)
    players = f"{host.club}/players"
    assert "Béla is already in the club" in host.post(players, was="Bella", name="béla").text
    host.post(players, was="Bella", name="béla", confirmed="Béla")
    assert host.state(second)["players"][1]["name"] == "Béla"
    assert "Béla 1 2" in text_of(host.get(f"{host.club}/standings"))


def test_a_backup_restores_as_a_club_of_its_own_with_its_rules_and_results(host, guest):
    finished(host, ["=Anna", "Béla"], 0, 20, keep_as="Short")
    host.post(f"{host.club}/settings", name="Friday")
    backup = host.get(f"{host.club}/backup.jsonl").data
    restored = guest.post("/import/club", file=(io.BytesIO(backup), "club.jsonl")).location
    assert restored != host.club
    assert guest.get(f"{restored}/backup.jsonl").data == backup
    assert ">Short<" in guest.get("/").text
    book = openpyxl.load_workbook(io.BytesIO(guest.get(f"{restored}/results.xlsx").data))
    assert [row[4:7] for row in book.active.values][1:] == [("=Anna", 0, 1), ("Béla", 20, 2)]


def test_a_clubs_stakes_hold_for_its_new_parties(host, link):
    host.post(f"{host.club}/stakes", mode="places", amount="100", shares="100", unit="Ft")
    assert "Béla pays Anna 100 Ft" in host.get(finished(host, ["Anna", "Béla"], 0, 20)).text


def test_a_club_is_deleted_only_when_confirmed_and_then_for_good(host, link):
    club = host.club
    assert host.post(f"{club}/delete", confirmed="false").status_code == 422
    host.post(f"{club}/delete", confirmed="true")
    assert [host.get(path).status_code for path in (club, link, "/")] == [404, 404, 200]


def test_a_bad_import_names_the_deal_and_the_player_and_stores_nothing(host):
    file = b'{"players": ["Anna", "Bo"], "deals": [{"out": "Anna", "entries": {"Bo": {"hand": "K Z"}}}]}'
    page = host.post("/import", file=(io.BytesIO(file), "partie.json"))
    assert "Deal 1: Bo: “Z” is not a card." in text_of(page)
    assert not re.search(r"/[pc]/", host.get("/").text)


def test_a_partie_that_was_played_on_counts_wherever_it_then_stops(host):
    link = finished(host, ["Anna", "Béla"], 0, 20)
    offer = host.get(f"{link}/rules/change?play-on")
    shown = {name: hidden(offer, name) for name in ("based_on", "previewed", "deals")}
    host.post(f"{link}/rules/change", **shown)
    host.play(link, 1, 30)
    host.post(f"{link}/end")
    assert "Béla 1 1 1 10 Anna 0 1 1 15" in text_of(host.get(f"{host.club}/standings"))
    assert "Deal 1 of 1" in host.get(host.post(f"{link}/again").location).text


@pytest.mark.parametrize(
    ("typed", "applied"), [({"deals": "9"}, True), ({"deals": "1"}, False), ({"romi_bonus": "50"}, False)]
)
def test_playing_on_to_another_end_than_offered_needs_no_second_look(host, typed, applied):
    link = finished(host, ["Anna", "Béla"], 0, 20)
    offer = host.get(f"{link}/rules/change?play-on")
    shown = {name: hidden(offer, name) for name in ("based_on", "previewed", "deals")}
    host.post(f"{link}/rules/change", **shown | typed)
    assert host.state(link)["finished"] != applied


def test_a_restored_twin_of_a_club_is_told_apart_and_stays_chosen(host, link):
    original = host.club
    backup = host.get(f"{original}/backup.jsonl").data
    copy = host.post("/import/club", file=(io.BytesIO(backup), "club.jsonl")).location
    name = re.search(r"<h1>(Your club \(restored \d+ \w+ \d+\))", host.get(copy).text)[1]
    assert host.club == original
    copy_id = re.findall(rf'value="([^"]*)">{re.escape(name)}', host.get("/").text)[-1]
    host.get(f"/?club={copy_id}")
    assert host.start() in host.get(copy).text


def test_kept_rules_show_what_they_change_and_keep_their_name_from_another_game(host):
    host.start(romi_bonus="50", keep_as="Nagyi")
    refused = host.post("/", names=["Anna", "Béla"], game="danish", keep_as="nagyi")
    assert "“Nagyi” is kept for another game" in text_of(refused)
    assert "25 → 50" in text_of(host.get(f"{host.club}/settings"))


def test_a_merge_that_cannot_be_made_is_refused_without_being_offered(host):
    finished(host, ["Anna", "Béla"], 0, 20)
    page = text_of(host.post(f"{host.club}/players", was="Béla", name="anna"))
    assert "played in the same partie" in page
    assert "already in the club" not in page
