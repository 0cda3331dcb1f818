import html
import io
import json
import re

import openpyxl
import pytest

from scorekeeper.engine.games import GAMES
from scorekeeper.engine.house_rules import RULE_KEYS
from scorekeeper.translations import LANGUAGES
from scorekeeper.web import visitor
from tests.samples import EVENING


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def hidden(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"names": ["Anna"]}, "A partie takes 2 to 8 players."),
        ({"names": ["Anna", " anna "]}, "Two players are called Anna."),
        ({"names": ["Anna", "B" * 41]}, "A name takes 1 to 40 letters."),
        ({"ends_by": "score", "score": " ", "deals": "7"}, "Target score: A number is missing."),
        ({"deals": "seven"}, "Number of deals: “seven” is not a whole number"),
        ({"names": list("ABCDEF"), "packs": "1"}, "6 players need 62 cards, but only 52 are in play."),
        ({"discards": "false"}, "Without discards a hand grows"),
    ],
)
def test_a_refused_start_names_the_cause_and_keeps_what_was_typed(host, values, said):
    page = host.post("/", **{"names": ["Anna", "Béla"], "romi_bonus": "33", **values})
    assert page.status_code == 422
    assert said in text_of(page)
    assert 'value="33"' in page.text
    assert f'value="{values.get("names", ["Anna"])[0]}"' in page.text


def test_empty_rows_are_skipped_and_the_dealer_stays_the_one_chosen(host):
    link = host.start(["", "Anna", "", "Béla", "Cili"], first_dealer="3")
    assert json.loads(host.get(f"{link}/result.json").data)["first_dealer"] == "Béla"


def test_every_house_rule_is_on_the_start_form(host):
    assert {*RULE_KEYS, "deals", "score"} <= set(re.findall(r'name="(\w+)"', host.get("/").text))


def test_every_game_has_a_rule_page_with_examples_in_every_language(host):
    for game in GAMES:
        pages = {
            host.get(f"/rules?game={game}", headers={"Accept-Language": code}).text for code in LANGUAGES
        }
        assert len(pages) == len(LANGUAGES)
        assert all("verdict yes" in page and "verdict no" in page for page in pages)


def test_the_rule_page_tells_this_tables_rules_and_marks_our_choices(host):
    page = text_of(host.get(f"{host.start(game='danish', out_bonus='25')}/rules"))
    assert "Going out is worth 25 in your favour. house rule" in page
    assert "Each player gets 7 cards. The rest lie face down as the stock. our choice" in page
    assert "If you hold a meld, you must lay it." in page


def test_a_rule_change_takes_effect_only_after_its_effect_was_shown(host, link):
    change = f"{link}/rules/change"
    form = {"based_on": hidden(host.get(change), "based_on"), "pips": "five"}
    preview = host.post(change, **form)
    assert "Béla 17 15" in text_of(preview)
    assert host.totals(link) == [0, 17, 5]

    host.play(link, 0, "2", 10)
    outdated = host.post(change, **form, previewed=hidden(preview, "previewed"))
    assert "Béla 19 20" in text_of(outdated)
    assert "Not applied yet" in outdated.text
    assert "Not applied yet" not in preview.text
    assert "typed as a total" in outdated.text
    assert "typed as a total" not in host.post(change, based_on=form["based_on"], romi_bonus="5").text
    host.post(change, **form, previewed=hidden(outdated, "previewed"))
    assert host.totals(link) == [0, 20, 15]


def test_what_happens_in_an_evening_reaches_the_partie_file(host, link):
    host.post(f"{link}/players", name="Dani", after="0", starts_from="figure", figure="− 20")
    host.post(f"{link}/players/1", was="Béla", name="Bella")
    host.post(f"{link}/players/2", after="0")
    host.post(f"{link}/players/3", change="deal")
    host.post(f"{link}/players/1", change="leave")
    host.post(f"{link}/points", player="0", kind="bonus", points="10", note="Made the tea")
    file = json.loads(host.get(f"{link}/result.json").data)
    assert file["players"] == ["Anna", "Cili", "Dani", "Bella"]
    assert (file["late"], file["left"], file["next_dealer"]) == ({"Dani": -20}, ["Bella"], "Dani")
    assert file["adjustments"] == [{"player": "Anna", "points": -10, "note": "Made the tea", "after_deal": 1}]
    assert host.totals(link) == [-10, 5, -20, 17]


def test_the_log_says_what_changed_and_from_which_seat_and_can_undo_it(host, link):
    host.post(f"{link}/points", player="2", points="10", note="Peeked", seat="1")
    log = text_of(host.get(f"{link}/log"))
    assert re.search(r"Agreed points for Cili: \+10 #3 · .* · from the phone of Béla Undo Peeked", log)
    assert "Anna 0 · Béla 17 · Cili 5" in log
    host.post(f"{link}/undo/2")
    assert host.totals(link) == [0, 0, 10]


def test_a_partie_that_was_ended_early_or_deleted_comes_back(host, link):
    host.post(f"{link}/end")
    assert "Anna wins by 5" in host.get(link).text
    host.post(f"{link}/reopen")
    host.post(f"{link}/delete")
    assert link not in host.get("/").text
    assert link in host.get(f"{host.club}?deleted=1").text
    host.post(f"{link}/restore")
    assert (host.state(link)["finished"], host.totals(link)) == (False, [0, 17, 5])


def test_a_page_that_is_out_of_date_does_not_remove_another_penalty(host, link):
    for points in "12":
        host.post(f"{link}/points", player="0", points=points)
    seen = hidden(host.get(f"{link}/points"), "seen")
    assert [host.post(f"{link}/points/0/remove", seen=seen).status_code for _ in range(2)] == [303, 422]
    assert host.totals(link) == [2, 17, 5]


def test_a_deleted_partie_takes_no_edits_and_its_forerunner_offers_to_play_again(host, link):
    host.post(f"{link}/end")
    following = host.post(f"{link}/again").location
    assert "To the next partie" in host.get(link).text
    host.post(f"{following}/delete")
    assert "Play again" in host.get(link).text
    assert "has been deleted" in host.post(f"{following}/points", player="0", points="5").text


def test_stakes_are_off_until_set_and_then_say_who_pays_whom(host, link):
    host.post(f"{link}/end")
    assert "Settling up" not in host.get(link).text
    assert "add up to 100" in host.post(f"{link}/stakes", mode="places", amount="10", shares="70 20").text
    host.post(f"{link}/stakes", mode="points", amount="0,50", unit="kr")
    assert "Béla pays Anna 8.50 kr" in host.get(link).text


def test_any_button_of_a_players_page_saves_all_that_was_changed_on_it(host, link):
    host.post(f"{link}/players/2", name="Cecília", after="0", change="deal")
    file = json.loads(host.get(f"{link}/result.json").data)
    assert (file["players"], file["next_dealer"]) == (["Anna", "Cecília", "Béla"], "Cecília")
    assert "Several changes for Cecília" in host.get(f"{link}/log").text


def test_a_players_page_that_is_out_of_date_leaves_what_was_not_changed_on_it(host, link):
    host.post(f"{link}/players/2", name="Cecília", after="0")
    host.post(f"{link}/players/2", name="Cili", was="Cili", after="1", was_after="1", change="leave")
    assert host.state(link)["players"][1] == {"id": 2, "name": "Cecília", "left": True, "startsLate": False}


def test_an_empty_number_field_is_marked(host, link):
    page = host.post(f"{link}/points", player="0", points="")
    assert "A number is missing." in page.text
    assert re.search(r'name="points"[^>]*aria-invalid', page.text)


def test_an_undo_that_is_refused_names_the_change_in_its_way(host, link):
    host.post(f"{link}/deal/delete", host.state(link)["deals"][0])
    host.post(f"{link}/points", player="0", points="5")
    assert "Change #3 builds on this one" in host.post(f"{link}/undo/2").text


def test_the_start_page_offers_the_game_last_played(host, monkeypatch):
    for hour, game in ((19, "rablo"), (21, "danish"), (20, "romme")):
        monkeypatch.setattr(visitor, "now", lambda hour=hour: EVENING.replace(hour=hour))
        host.start(game=game)
    assert 'value="danish" selected' in host.get("/").text


def test_the_start_page_offers_the_kept_rules_last_played(host):
    host.start(game="rablo", joker_value="50", keep_as="Nagyi")
    page = host.get("/")
    assert 'value="own:Nagyi" selected' in page.text
    assert hidden(page, "joker_value") == "50"


def test_the_start_page_offers_rules_that_were_played_but_not_kept(host):
    host.start(game="rablo", joker_value="50", deals="3")
    page = host.get("/")
    assert 'value="last:rablo" selected>Rabló römi, as last time' in page.text
    assert (hidden(page, "joker_value"), hidden(page, "deals")) == ("50", "3")
    assert "The end: 7 deals → 3 deals · A joker counts: 20 → 50" in text_of(page)


def test_a_form_for_the_last_rules_keeps_its_game_after_another_partie_was_started(host):
    host.start(game="danish")
    link = host.start(game="last:rablo", joker_value="50")
    file = json.loads(host.get(f"{link}/result.json").data)
    assert (file["game"], file["rules"]["joker_value"]) == ("rablo", 50)


def test_a_refused_players_page_does_not_take_back_another_phones_new_name(host, link):
    host.post(f"{link}/players/2", name="Cecília")
    refused = host.post(f"{link}/players/2", name="Cili", was="Cili", starts_from="figure", figure="x")
    host.post(f"{link}/players/2", name="Cili", was=hidden(refused, "was"), starts_from="figure", figure="5")
    assert host.state(link)["players"][2]["name"] == "Cecília"


def test_the_referee_takes_a_suit_that_is_said_once_for_a_whole_run(host):
    said = "hjerter 5 6 7 / 8 9 10 of spades"
    assert host.post("/referee", {"about": "read", "melds": said}).json["melds"] == ["5H 6H 7H", "8S 9S 10S"]


def test_low_aces_and_the_agreed_figure_of_one_who_was_away_outlast_export_and_import(host, guest):
    link = host.start(game="rummy-500")
    entries = {
        0: {"table": "A 2 3", "low_aces": 1},
        1: {"table": 0, "hand": "5"},
        2: {"absent": True, "sat_out": 7},
    }
    host.post(f"{link}/deal", {"deal": {"id": "first", "out": 0, "entries": entries}})
    file = io.BytesIO(host.get(f"{link}/result.json").data)
    assert (
        host.totals(link)
        == guest.totals(guest.post("/import", file=(file, "partie.json")).location)
        == [6, -5, 7]
    )
    book = openpyxl.load_workbook(io.BytesIO(host.get(f"{link}/result.xlsx").data))
    assert [row[8] for row in book.worksheets[1].values][1:] == [6, -5, 7]
