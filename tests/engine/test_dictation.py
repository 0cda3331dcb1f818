import pytest

from scorekeeper.engine.cards import write_cards
from scorekeeper.engine.dictation import as_meant, with_suits_carried
from scorekeeper.engine.notation import read_cards
from tests.engine.shorthand import game


def heard(said):
    return write_cards(with_suits_carried(read_cards(said).cards))


@pytest.mark.parametrize(
    ("said", "cards"),
    [
        ("five six seven of hearts", "5H 6H 7H"),
        ("piros hetes nyolcas kilences", "7H 8H 9H"),
        ("hjerter 5 joker joker 8", "5H JK JK 8H"),
        ("king ace two of hearts", "KH AH 2H"),
        ("seven eight ten of hearts", "7H 8H 10H"),
        ("5 6 7 of hearts, king of spades, 2 of clubs", "5H 6H 7H KS 2C"),
        ("5 6 7 of hearts 8 9 10 of spades", "5H 6H 7H 8S 9S 10S"),
        ("♥5 6 7 ♠9 10 J", "5H 6H 7H 9S 10S JS"),
        ("king king king, 5 6 7 of hearts", "K K K 5H 6H 7H"),
    ],
)
def test_a_suit_that_is_said_once_holds_for_its_run(said, cards):
    assert heard(said) == cards


@pytest.mark.parametrize("said", ["", "JK", "K K KH", "K 7 2 QS", "5H 6 7S", "5 6 7"])
def test_no_suit_is_guessed_outside_a_run_or_between_two_suits(said):
    assert heard(said) == said


@pytest.mark.parametrize(
    ("said", "melds"),
    [
        ("10 jack queen of hearts and 7 8 9 of spades", ["10H JH QH", "7S 8S 9S"]),
        ("5 6 7 8 of spades, 8 of hearts, 8 of clubs", ["5S 6S 7S", "8S 8H 8C"]),
        ("2 3 4 5 6 7 of hearts", ["2H 3H 4H 5H 6H 7H"]),
        ("5 6 7 of spades, king of hearts", ["5S 6S 7S KH"]),
    ],
)
def test_melds_said_in_one_breath_come_apart_if_every_card_has_its_meld(said, melds):
    assert [*map(write_cards, as_meant(read_cards(said).cards, game()))] == melds
