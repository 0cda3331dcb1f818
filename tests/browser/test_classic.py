import csv
import json

from playwright.sync_api import expect

from tests.browser.phone import NAMES

VALUES = {"A": 11, "K": 10, "Q": 10, "J": 10}


class Pencil:
    """The test's own sheet."""

    def __init__(self):
        self.totals = dict.fromkeys(NAMES, 0)

    def add(self, out, *hands, romi=False):
        for name, hand in zip((name for name in NAMES if name != out), hands, strict=True):
            held = hand if isinstance(hand, int) else sum(VALUES.get(c) or int(c) for c in hand.split())
            self.totals[name] += held + 25 * romi


def test_seven_deals_with_a_romi_a_refused_meld_a_correction_and_the_export(phone):
    pencil = Pencil()

    def play(*deal, **options):
        phone.taps = 0
        phone.play(*deal, **options)
        pencil.add(*deal, **options)
        phone.shows_totals(*pencil.totals.values())
        return phone.taps

    phone.start()
    assert phone.taps == 2
    expect(phone("[data-dealer]:visible")).to_have_text("Anna deals · Béla gets 11 cards and starts")

    assert play("Anna", "A K Q 9 7", "5 3", "K K 3") == 10 + 4
    play("Cili", "K 7 10", "J 4", "K K K 6", romi=True)
    expect(phone.score(2, 0)).to_contain_text("27 + 25")
    expect(phone.score(2, 2)).to_have_text("römi")

    phone.went_out("Béla")
    phone.enter("2", "9 9")
    phone.keys("Q")
    phone.tap("Add melds for Béla")
    phone.keys("KS KH KS")
    expect(phone.row("Béla")).to_contain_text("A set takes each suit once: K♠ is there twice")
    phone.advance()
    expect(phone.page.get_by_role("button", name="Overrule")).to_be_attached()
    expect(phone.row("Cili").locator(".card")).to_have_text(["9", "9"])
    phone.keys("erase KD")
    expect(phone.row("Béla")).to_contain_text("A set.")
    phone.advance()
    pencil.add("Béla", "2", "9 9", "Q")
    phone.shows_totals(*pencil.totals.values())

    phone.prefer_totals()
    assert play("Dani", 47, 8, 23) == 9
    play("Anna", 12, 30, 5)
    play("Béla", 19, 4, 66)

    phone.taps = 0
    phone.tap(phone.score(4, 0))
    phone.enter(42)
    pencil.totals["Anna"] -= 5
    phone.shows_totals(*pencil.totals.values())
    assert phone.taps == 4

    play("Cili", 7, 21, 33)
    lowest, second = sorted(pencil.totals.values())[:2]
    winner = min(NAMES, key=pencil.totals.get)
    expect(phone(".headline")).to_have_text(f"{winner} wins by {second - lowest}")

    finished = phone.link
    phone.go("Share or export")
    with phone.page.expect_download() as table:
        phone.tap(phone.page.get_by_text("(CSV)"))
    rows = list(csv.reader(table.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[-2][1:5] == [str(total) for total in pencil.totals.values()]
    with phone.page.expect_download() as file:
        phone.tap(phone.page.get_by_text("(JSON)"))
    assert json.loads(file.value.path().read_bytes())["deals"][3]["entries"]["Anna"] == {"hand": 42}

    phone.go("Back")
    phone.taps = 0
    phone.go("Play again")
    phone.shows_totals(0, 0, 0, 0)
    assert phone.taps == 1
    assert phone.link != finished


def test_a_partie_to_a_target_score_ends_at_it_and_can_be_played_on(phone):
    phone.start(NAMES[:3], ends_by="score", score=100)
    phone.prefer_totals()
    phone.play("Anna", 60, 20)
    phone.play("Cili", 20, 39)
    expect(phone("#caption")).to_contain_text("Deal 3 · to 100")
    phone.tap(phone.score(2, 1))
    phone.enter(40)
    expect(phone(".headline")).to_have_text("Anna and Cili share the win")

    phone.go("Play on")
    expect(phone("#effect")).to_contain_text("The end: 100 points → 200 points")
    phone.go("Apply")
    phone.play("Béla", 2, 3)
    phone.shows_totals(22, 100, 23)
    phone.menu("End the partie now")
    phone.go("Play again")
    expect(phone("#caption")).to_contain_text("Deal 1 · to 100")


def test_typed_names_outlast_a_reload_and_a_refusal(phone):
    phone.page.goto("/")
    phone("[name=names]").nth(0).fill("Anna")
    phone("[name=names]").nth(1).fill("anna")
    phone.fill(game="danish")
    phone.page.reload()
    phone.tap("Start the partie")
    expect(phone("[role=alert]")).to_contain_text("Two players are called Anna")
    expect(phone("[name=names]").nth(1)).to_have_value("anna")
    expect(phone("[name=score]")).to_have_value("500")


def test_an_undo_in_the_change_log_says_what_was_undone(phone):
    phone.start(NAMES[:2])
    phone.play("Anna", "K")
    phone.shows_totals(0, 10)
    phone.menu("Change log")
    phone.go("Undo")
    phone.shows_totals(0, 0)
    expect(phone("#toast")).to_have_text("Undone: Deal 1 recorded")
    phone.menu("Change log")
    expect(phone("article h2").first).to_have_text("Undone: Deal 1 recorded")
    phone.go(phone("article button"))
    phone.shows_totals(0, 10)
    expect(phone("#toast")).to_have_text("Done again: Deal 1 recorded")


def test_laying_nothing_shows_its_charge_at_once(phone):
    phone.start(NAMES[:2], unopened_penalty=100)
    phone.went_out("Anna")
    phone.option("Béla", "Laid nothing")
    expect(phone.row("Béla").locator(".sum")).to_have_text("100")


def test_the_menu_says_what_the_correction_to_be_undone_did(phone):
    phone.start(NAMES[:3])
    phone.play("Anna", "5", "9")
    phone.tap(phone.score(1, 2))
    phone.enter("2")
    phone.shows_totals(0, 5, 11)
    expect(phone("#menu [data-do=undo] small")).to_have_text("Deal 1 corrected · Cili 9 → 11")
