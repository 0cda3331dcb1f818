"""What cards are called in English, Hungarian and Danish, in lower case and without accents."""

from .cards import Rank, Suit


def _spellings[T](words: dict[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


RANK_LETTERS = {
    **{rank.code.lower(): rank for rank in Rank if rank is not Rank.JOKER},
    **_spellings({Rank.TEN: "t x", Rank.JACK: "b", Rank.QUEEN: "d", Rank.ACE: "e"}),
}
SUIT_LETTERS = {suit.lower(): suit for suit in Suit}
SUIT_SIGNS = _spellings({Suit.SPADES: "♠ ♤", Suit.HEARTS: "♥ ♡ ❤", Suit.DIAMONDS: "♦ ♢", Suit.CLUBS: "♣ ♧"})
JOKER_WORDS = frozenset({"joker", "dzsoker", "jolly", "zsoli"})
PLURAL_JOKERS = frozenset({"jokers", "jokere"})
JOKERS = JOKER_WORDS | {"jk", "*", "★", "🃏"}
FILLERS = frozenset({"and", "the", "plus", "then", "og", "meg", "&", "-", "–"})
ARTICLES = frozenset({"a", "an", "az", "egy", "en", "et"})

ENGLISH_SUITS = _spellings(
    {
        Suit.SPADES: "spades spade leaves",
        Suit.HEARTS: "hearts heart",
        Suit.DIAMONDS: "diamonds diamond bells",
        Suit.CLUBS: "clubs club acorns",
    }
)
HUNGARIAN_SUITS = _spellings(
    {Suit.SPADES: "pikk zold", Suit.HEARTS: "kor piros", Suit.DIAMONDS: "karo tok", Suit.CLUBS: "treff makk"}
)
DANISH_SUITS = _spellings(
    {Suit.SPADES: "spar", Suit.HEARTS: "hjerter", Suit.DIAMONDS: "ruder", Suit.CLUBS: "klor kloer klover"}
)
#: These are said before the rank.
LEADING_SUITS = HUNGARIAN_SUITS | DANISH_SUITS

HUNGARIAN_RANKS = _spellings(
    {
        Rank.TWO: "ketto kettes",
        Rank.THREE: "harom harmas",
        Rank.FOUR: "negy negyes",
        Rank.FIVE: "ot otos",
        Rank.SIX: "hat hatos",
        Rank.SEVEN: "het hetes vii",
        Rank.EIGHT: "nyolc nyolcas viii",
        Rank.NINE: "kilenc kilences ix",
        Rank.TEN: "tiz tizes",
        Rank.JACK: "jumbo bubi also",
        Rank.QUEEN: "dama felso",
        Rank.KING: "kiraly",
        Rank.ACE: "asz",
    }
)
#: These also count cards: "három király" is three kings.
HUNGARIAN_NUMERALS = frozenset({"ketto", "harom", "negy", "ot", "hat", "het", "nyolc", "kilenc", "tiz"})
ENGLISH_RANKS = _spellings(
    {
        Rank.TWO: "two deuce",
        Rank.THREE: "three",
        Rank.FOUR: "four",
        Rank.FIVE: "five",
        Rank.SIX: "six",
        Rank.SEVEN: "seven",
        Rank.EIGHT: "eight",
        Rank.NINE: "nine",
        Rank.TEN: "ten",
        Rank.JACK: "jack knave under unter",
        Rank.QUEEN: "queen over ober",
        Rank.KING: "king",
        Rank.ACE: "ace",
    }
)
DANISH_RANKS = _spellings(
    {
        Rank.TWO: "to toer",
        Rank.THREE: "tre treer",
        Rank.FOUR: "fire firer",
        Rank.FIVE: "fem femmer",
        Rank.SIX: "seks sekser",
        Rank.SEVEN: "syv syver",
        Rank.EIGHT: "otte otter",
        Rank.NINE: "ni nier",
        Rank.TEN: "ti tier",
        Rank.JACK: "knaegt knagt knegt bonde",
        Rank.QUEEN: "dame dronning",
        Rank.KING: "konge",
        Rank.ACE: "es",
    }
)
RANK_WORDS = ENGLISH_RANKS | HUNGARIAN_RANKS | DANISH_RANKS
PLURAL_RANKS = _spellings(
    {
        Rank.TWO: "twos deuces toere",
        Rank.THREE: "threes treere",
        Rank.FOUR: "fours firere",
        Rank.FIVE: "fives femmere",
        Rank.SIX: "sixes seksere",
        Rank.SEVEN: "sevens syvere",
        Rank.EIGHT: "eights ottere",
        Rank.NINE: "nines niere",
        Rank.TEN: "tens tiere",
        Rank.JACK: "jacks knaegte bonder",
        Rank.QUEEN: "queens damer",
        Rank.KING: "kings konger",
        Rank.ACE: "aces esser",
    }
)
