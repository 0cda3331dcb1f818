import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine import words
from scorekeeper.engine.cards import JOKER, Card, Pack, Suit, write_cards
from scorekeeper.engine.limits import MAX_CARD_TEXT, MAX_CARDS, MAX_MELDS
from scorekeeper.engine.notation import read_cards, read_melds
from scorekeeper.translations import ENGLISH
from tests.engine.shorthand import cards, codes, melds, said


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", ""),
        ("10H QS", "10H QS"),
        ("8h, 9h,th", "8H 9H 10H"),
        ("  k 7\t2 ", "K 7 2"),
        ("A K 7 JK", "A K 7 JK"),
        ("J K jk *", "J K JK JK"),
        ("7H8H9Hjk", "7H 8H 9H JK"),
        ("7H*9H", "7H JK 9H"),
        ("A-2-3", "A 2 3"),
        ("7H - 8H – 9H", "7H 8H 9H"),
        ("K+Q + 5.", "K Q 5"),
        ("7H; 8H\r\n9H / 10H", "7H 8H 9H 10H"),
        ("♥7 8♥ 9 ♥", "7H 8H 9H"),
        ("♠K♦K♣K", "KS KD KC"),
        ("7♥️ 8❤️ 9♡ 🃏", "7H 8H 9H JK"),
        ("7♥8♥9♥", "7H 8H 9H"),
        ("K 7♥ 2", "K 7H 2"),
        ("７Ｈ\xa08H\u200b", "7H 8H"),
        ("BH DH EH", "JH QH AH"),
        ("AS es", "AS A"),
    ],
)
def test_cards_as_people_type_them(typed, meant):
    assert write_cards(cards(typed)) == meant


@pytest.mark.parametrize(
    ("dictated", "meant"),
    [
        ("King of hearts, the ace of spades and 7 of clubs.", "KH AS 7C"),
        ("two three four five six seven eight nine ten jack queen king ace", "2 3 4 5 6 7 8 9 10 J Q K A"),
        ("king queen of diamonds seven", "K QD 7"),
        ("A of hearts, A, joker", "AH A JK"),
        ("kőr király, pikk dáma, treff ász, dzsóker", "KH QS AC JK"),
        ("karo jumbo karo bubi KÁRÓ KIRÁLY", "JD JD KD"),
        ("piros VII, tök VIII, zöld IX, makk X, piros alsó, piros felső", "7H 8D 9S 10C JH QH"),
        ("kettő három négy öt hat hét nyolc kilenc tíz", "2 3 4 5 6 7 8 9 10"),
        ("kettes hármas négyes ötös hatos hetes nyolcas kilences tízes", "2 3 4 5 6 7 8 9 10"),
        ("kőr 7-es és pikk 8-as meg treff 5-ös", "7H 8S 5C"),
        ("7-ES 8-AS", "7 8"),
        ("kor kiraly es pikk dama", "KH QS"),
        ("7-es es 8-as", "7 8"),
        ("dzsoker es 7", "JK 7"),
        ("ász kőr király hetes", "A KH 7"),
        ("kőr három dzsóker kőr öt", "3H JK 5H"),
        ("kőr A dzsóker", "AH JK"),
        ("pikkdáma", "QS"),
        ("kings of hearts spades and clubs", "KH KS KC"),
        ("syvere i hjerter, spar og klør", "7H 7S 7C"),
        ("konge i spar, 8 of spades hearts clubs", "KS 8S 8H 8C"),
        ("Hearts: 7 plus two jokers?", "7H JK JK"),
        ("két dzsóker, to jokere, one joker, 2 joker", "JK JK JK JK JK 2 JK"),
        ("A king of hearts, spades and clubs.", "KH KS KC"),
        ("spar es, ruder konge, hjerter dame, klør knægt", "AS KD QH JC"),
        ("klor knaegt og kloer bonde", "JC JC"),
        ("to tre fire fem seks syv otte ni ti es", "2 3 4 5 6 7 8 9 10 A"),
        ("hjerter 7'er, ruder syver, sparto", "7H 7D 2S"),
    ],
)
def test_cards_as_people_say_them(dictated, meant):
    assert write_cards(cards(dictated)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("11H", "1", "7X", "2.5", "-5", "KQ", "7Hx", "two kings", "aces", "K I 7", "pikkz", "\x00?"),
        *(
            "kőr király, 7 D",
            "D",
            "hearts",
            "♥ ♠ 7",
            "joker of hearts",
            "♥ JK 7",
            "K 7 ♥ 2",
            "7♥8",
            "7 hearts 8, kőr 9",
        ),
        *("a king", "a joker", "a kőr", "két király", "három ász", "négy hetes", "kőr egy", "egy"),
        *("a king queen of hearts", "a 10, jack and queen of hearts", "k and a 7", "K A pikk 7"),
        *("A 2 of hearts, 3 of hearts", "KH QH, A joker, 7 of spades", "q k a kőr 7", "en to tre i hjerter"),
        *(
            "egy kettő három",
            "5 to 7 of hearts",
            "five to seven of hearts",
            "5 to 7",
            "10 to ace",
            "10 to dame of hearts",
            "5 to 7, K",
        ),
    ],
)
def test_what_is_no_card_or_could_be_several_gets_a_message(typed):
    assert codes(read_cards(typed).problems) == ["unknown_card"]


def test_each_message_names_what_was_typed_and_the_rest_is_still_read():
    reading = read_cards("11H 7 Foo, KS, D, K 7 ♥ 2, Három ász, three kings")
    assert reading.cards == cards("KS")
    assert said(reading.problems) == [
        "“11H” is not a card. Write cards like 10H, QS or JK.",
        "“Foo” is not a card. Write cards like 10H, QS or JK.",
        "“D” could be a queen or diamonds. Write Q for the queen, and 7D for 7♦.",
        "It is unclear which card each suit in “K 7 ♥ 2” belongs to. Put commas between cards.",
        "“Három” could be a card or a number of cards. Name each card, with commas between them.",
        "“kings” stands for several cards. Name each card.",
    ]


def test_melds_stand_apart_by_slashes_or_lines():
    assert read_melds("7H, 8H, 9H/KS KH KD\n\n2C 3C 4C | / ") == (melds("7H 8H 9H/KS KH KD/2C 3C 4C"), ())
    reading = read_melds("7H 8H 11H / KS KH KD")
    assert (reading.melds, codes(reading.problems)) == (melds("KS KH KD"), ["unknown_card"])


@pytest.mark.parametrize(
    ("read", "piece", "limit"),
    [
        (read_cards, "7H ", MAX_CARDS),
        (read_cards, " ", MAX_CARD_TEXT),
        (read_melds, "7H/", MAX_MELDS),
        (read_melds, "7H 8H 9H 10H/", MAX_CARDS // 4),
        (read_melds, " ", MAX_CARD_TEXT),
    ],
)
def test_more_than_any_game_holds_is_refused(read, piece, limit):
    assert not read(piece * limit).problems
    assert codes(read(piece * (limit + 1)).problems) == ["too_large"]


def test_what_is_too_large_gives_no_cards():
    assert read_cards("7H " * (MAX_CARDS + 1)).cards == read_cards("7H" * MAX_CARD_TEXT).cards == ()
    assert read_melds("7H/" * (MAX_MELDS + 1)).melds == ()


def test_a_flood_of_nonsense_gets_one_message():
    assert codes(read_cards("zz " * 1000).problems) == ["too_large"]


_PIECES = [*words.RANK_LETTERS, *words.RANK_WORDS, *words.SUIT_SIGNS, *words.DANISH_SUITS, *"shdc,/-.'*%  "]
ANY_TEXT = st.text(st.characters()) | st.lists(st.sampled_from(_PIECES)).map("".join)
ANY_CARD = st.just(JOKER) | st.builds(
    Card, st.sampled_from(Pack.FRENCH.ranks), st.sampled_from([*Suit, None])
)


@given(ANY_TEXT)
def test_any_text_gives_cards_that_read_back_or_a_sentence(text):
    reading = read_cards(text)
    assert cards(write_cards(reading.cards)) == reading.cards
    assert all(said(reading.problems + read_melds(text).problems))


@given(st.lists(ANY_CARD, max_size=30).map(tuple))
def test_written_shown_and_spoken_cards_read_back(hand):
    assert cards(write_cards(hand)) == cards(write_cards(hand).lower()) == hand
    assert cards(" ".join(map(ENGLISH.card, hand))) == hand
    assert cards(" ".join(map(ENGLISH.spoken_card, hand))) == hand


@pytest.mark.parametrize(
    ("said", "cards"), [("spar B spar D spar K", "JS QS KS"), ("kőr D kőr K kőr Á", "QH KH AH")]
)
def test_d_is_the_queen_where_suits_are_spelt_out_in_danish_or_hungarian(said, cards):
    assert read_cards(said) == read_cards(cards)


@pytest.mark.parametrize(
    "said", ["king of hearts, spades and clubs", "kőr, pikk és treff király", "hjerter spar og klør konge"]
)
def test_a_set_may_name_its_rank_once(said):
    assert read_cards(said) == read_cards("KH KS KC")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("7 of hearts, 8 of hearts and a 9 of hearts", "7H 8H 9H"),
        ("7 of hearts, 8 of hearts, and a joker", "7H 8H JK"),
        ("7H 8H and a joker", "7H 8H JK"),
        ("A king of hearts a king of spades an ace of clubs", "KH KS AC"),
        ("A kőr király, a pikk király és az ász", "KH KS A"),
        ("a kőr 7 a kőr 8 meg egy dzsóker", "7H 8H JK"),
        ("konge og en toer", "K 2"),
        ("en spar syv, en konge og en joker", "7S K JK"),
    ],
)
def test_an_article_is_no_card(said, meant):
    assert write_cards(cards(said)) == meant


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("a 2 3 of hearts", "A 2 3H"),
        ("q k a 2 of hearts", "Q K A 2H"),
        ("K and A 7", "K A 7"),
        ("a 7", "A 7"),
        ("a jk 3", "A JK 3"),
        ("a of hearts, to of hearts", "AH 2H"),
        ("konge to syv", "K 2 7"),
        ("konge 7 to 5", "K 7 2 5"),
        ("Q K, A 2 of hearts", "Q K A 2H"),
    ],
)
def test_a_card_that_sounds_like_a_small_word_is_still_a_card(said, meant):
    assert write_cards(cards(said)) == meant
