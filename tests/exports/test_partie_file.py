import json
from dataclasses import replace

import pytest

from scorekeeper.engine.deals import Entry
from scorekeeper.engine.games import GAMES
from scorekeeper.engine.limits import MAX_DEALS
from scorekeeper.engine.partie import check_partie, seat
from scorekeeper.engine.problems import RefusedError
from scorekeeper.engine.rules import End
from scorekeeper.exports.club_file import read_sound_partie
from scorekeeper.exports.json_input import MAX_FILE_BYTES, MAX_NESTING
from scorekeeper.exports.partie_file import MAX_PROBLEMS, first_problems, read_partie, write_partie
from scorekeeper.translations import ENGLISH
from tests.engine.shorthand import NAMES, deal, game, laid
from tests.exports.readers import result
from tests.samples import HOSTILE_NAMES, eventful_evening, hostile_evening, played, simulated, with_events


def file(entry: object = None, first_deal: dict | None = None, **fields: object) -> bytes:
    """Anna goes out, and Béla has this entry."""
    only = {"out": "Anna", "entries": {"Béla": entry or {"hand": 23}}} | (first_deal or {})
    return json.dumps({"players": ["Anna", "Béla"], "deals": [only]} | fields, ensure_ascii=False).encode()


def refusal_of(data: bytes) -> list[tuple[str, str]]:
    with pytest.raises(RefusedError) as refused:
        read_sound_partie(data)
    return [(problem.code, ENGLISH.problem(problem, {})) for problem in refused.value.problems]


def assert_survives(partie):
    exported = write_partie(partie)
    again = read_sound_partie(exported)
    assert write_partie(again) == exported
    assert (result(again).table, result(again).payments) == (result(partie).table, result(partie).payments)
    assert result(again).sheet.next_dealer.name == result(partie).sheet.next_dealer.name


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", GAMES)
def test_export_import_and_export_gives_the_same_file(key, seed):
    assert_survives(simulated(key, seed))
    assert_survives(with_events(simulated(key, seed)))


@pytest.mark.parametrize(
    "partie",
    [
        eventful_evening(),
        hostile_evening(),
        played(),
        played(deal(None, "7 K", 8), rules=game(pack="hungarian")),
    ],
)
def test_every_fact_survives_the_file(partie):
    assert_survives(partie)


def test_an_export_is_plain_json_with_the_rules_in_full():
    written = json.loads(write_partie(eventful_evening()))
    assert (written["format"], written["end"], written["rules"]["romi_bonus"]) == (1, {"deals": 4}, 25)
    assert (written["first_dealer"], written["late"], written["left"]) == ("Anna", {"Dani": 50}, ["Cili"])
    assert written["deals"][1] == {
        "out": "Béla",
        "entries": {"Anna": {"hand": 47}, "Cili": {"sat_out": 30}, "Dani": {"absent": True}},
    }
    assert json.loads(write_partie(hostile_evening()))["players"] == list(HOSTILE_NAMES)


def test_the_export_of_the_longest_partie_can_be_imported():
    full = laid("7H 8H 9H 10H / KS KH KD", layoffs="JH", hand="10S 10D")
    longest = played(*[deal(*[full] * 8, out=None)] * MAX_DEALS, players=seat(NAMES[:8]))
    assert len(write_partie(longest)) < MAX_FILE_BYTES


def test_what_is_left_out_takes_the_games_defaults():
    partie = read_partie(file(game="Rablo", rules={"jokers": 2}))
    assert (partie.rules, partie.first_dealer) == (game("rablo", jokers=2), 0)
    assert read_partie(file(end={"score": 200})).rules.end == End(score=200)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + file(),
        file().decode().encode("utf-16"),
        file().replace(b"23", b"23.0"),
        file().replace(b'"hand"', b'"Hand"'),
        file(first_deal={"out": " anna", "romi": None, "dealer": "", "entries": {"bela": {"hand": 23}}}),
    ],
)
def test_a_file_may_be_saved_or_typed_in_other_ways(data):
    assert read_partie(data).deals == read_partie(file()).deals


def test_melds_may_be_one_text():
    entry = read_partie(file({"hand": 5, "melds": "7h 8h 9h / ks kh kd"})).deals[0].entry(1)
    assert entry == Entry(5, melds=("7H 8H 9H", "KS KH KD"))


def test_a_file_without_an_id_is_known_by_what_it_holds():
    respaced = json.dumps(json.loads(file()), indent=4, sort_keys=True).encode()
    assert read_partie(file()).id == read_partie(respaced).id != read_partie(file({"hand": 24})).id


@pytest.mark.parametrize(
    ("data", "code", "named"),
    [
        (b"", "bad_file", "not a partie file"),
        (b'\xef\xbb\xbf"Deal","Anna"', "bad_file", "export the partie as “Partie file"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\xff{", "bad_file", "export the partie as “Partie file"),
        (b'{\n"players": [,]}', "bad_file", "line 2, column 13"),
        (b"// Friday evening\n" + file(), "bad_file", "line 1, column 1"),
        (b"[]", "bad_file", "curly brackets"),
        (b"{}", "bad_file", "“players” is missing"),
        (file().decode().encode("cp1250"), "bad_file", "UTF-8"),
        (b'{"players": [], "players": []}', "bad_file", "“players” is given twice"),
        (file(format=2, novelty=True), "newer_format", "format 2"),
        (file(format="one"), "bad_file", "“format”"),
        (file(game="bridge"), "bad_file", "“bridge”"),
        (file(rules={"joker": 2}), "bad_rule", "joker: There is no such rule"),
        (file(rules={"packs": 9}), "bad_rule", "packs: “9”"),
        (file(end={"rounds": 3}), "bad_file", "“rounds”"),
        (file(players=["Anna", "Béla", "anna "]), "duplicate_player", "Anna"),
        (file(players=["Anna", "Béla", "x" * 41]), "bad_name", "40 letters"),
        (file(players=list(NAMES)), "player_count", "2 to 8"),
        (file(first_dealer="Zoé"), "unknown_player", "Zoé"),
        (file(started="0001-01-01T00:00:00"), "bad_file", "1 is not a year"),
        (file(stakes={"amount": "1.000"}), "bad_stakes", "two decimals"),
        (file(adjustments=[{"player": "Anna"}]), "bad_file", "“points” is missing"),
        (file(adjustments=[{"player": "Anna", "points": 10**30}]), "too_large", "100000"),
        (file(deals=[{}] * (MAX_DEALS + 1)), "too_large", "1000 deals"),
        (file(first_deal={"rommi": True}), "bad_file", "Deal 1: There is no field “rommi”"),
        (file(first_deal={"out": "Zoé"}), "unknown_player", "Deal 1: Zoé"),
        (file(first_deal={"entries": {"Béla": {}, "béla": {}}}), "bad_file", "Deal 1: “Béla” is given twice"),
        (file({"hand": 2.5}), "bad_file", "Deal 1: Béla: The field “hand”"),
        (file({"hand": "K Z"}), "unknown_card", "Deal 1: Béla: “Z”"),
        (file({"hand": None}), "missing_hand", "Deal 1: Béla"),
        (file() + b" " * MAX_FILE_BYTES, "too_large", "2 MB"),
        (b"[" * 500_000, "bad_file", "nested too deeply"),
        (b'{"id": %s}' % (b"9" * 5000), "bad_file", "too long"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_bad_file_names_its_fault(data, code, named):
    [(found, message)] = refusal_of(data)
    assert found == code
    assert named in message


@pytest.mark.parametrize(("levels", "named"), [(MAX_NESTING, "“id”"), (MAX_NESTING + 1, "nested too deeply")])
def test_nesting_has_a_limit(levels, named):
    [(_, message)] = refusal_of(b'{"players": [], "id": %s%s}' % (b"[" * (levels - 1), b"]" * (levels - 1)))
    assert named in message


@pytest.mark.parametrize("faulty", [{"out": "Zoé"}, {"out": "Anna"}])
def test_the_faults_of_all_deals_are_listed_up_to_a_limit(faulty):
    messages = [message for _, message in refusal_of(file(deals=[faulty] * 300))]
    assert [message.partition(":")[0] for message in messages] == [
        f"Deal {n + 1}" for n in range(MAX_PROBLEMS)
    ]


def test_a_file_is_held_to_the_same_rules_as_any_partie():
    faulty = replace(played(deal(None, 1, 5), deal(None, 1, "Z", overruled=True)), next_dealer=9)
    assert repr(first_problems(faulty)) == repr(check_partie(faulty))
    assert len(first_problems(faulty)) == 3
