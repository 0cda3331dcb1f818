"""How to deal, play and score under one rules value, told for a newcomer."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.cards import Cards, Pack
from ..engine.games import Game
from ..engine.melds import check_meld
from ..engine.notation import read_cards
from ..engine.referee import describe_meld
from ..engine.rules import Ace, JokerLimit, Pips, Rules, Scoring
from ..engine.text import Plural, Text

#: A sentence with the rule that it tells of. `_OURS` marks a point that is our choice in every game.
type _Told = Iterator[tuple[Text, str]]
_OURS = "ours"
MELDS = Text("Melds")


@dataclass(frozen=True, slots=True)
class Point:
    text: Text
    is_our_choice: bool
    is_house_rule: bool


@dataclass(frozen=True, slots=True)
class Example:
    cards: Cards
    legal: bool
    verdict: Text


def sections(game: Game, rules: Rules) -> list[tuple[Text, list[Point]]]:
    def point(text: Text, key: str) -> Point:
        changed = getattr(rules, key, None) != getattr(game.rules, key, None)
        return Point(text, not changed and (key == _OURS or key in game.choices), changed)

    chapters = (
        (Text("Dealing"), _dealing),
        (MELDS, _melds),
        (Text("A turn"), _turn),
        (Text("Going out"), _going_out),
        (Text("Scoring"), _scoring),
        (Text("The end"), _end),
    )
    return [(title, [point(*told) for told in tell(rules)]) for title, tell in chapters]


def examples(rules: Rules) -> Iterator[Example]:
    """Each is judged by the meld check itself."""
    shown = ["7H 8H 9H 10H", "QS QH QC", "QS KS AS", "KS KH KS" if rules.packs > 1 else "", "7D 8C 9D"]
    if rules.pack is Pack.FRENCH:
        shown += ["AC 2C 3C", "KD AD 2D"]
    shown += ["8S JK 10S", "9H JK JK QH"][: rules.jokers]
    for cards in (read_cards(text).cards for text in shown if text):
        problems = check_meld(cards, rules)
        yield Example(cards, not problems, problems[0].text if problems else describe_meld(cards, rules))


def _dealing(rules: Rules) -> _Told:
    if rules.pack is Pack.FRENCH:
        yield (
            Plural(
                "Take %(num)s French pack of 52 cards.",
                "Shuffle %(num)s French packs of 52 cards together.",
                rules.packs,
            ),
            "packs",
        )
    else:
        yield (
            Plural(
                "Take %(num)s Hungarian pack of 32 cards.",
                "Shuffle %(num)s Hungarian packs of 32 cards together.",
                rules.packs,
            ),
            "pack",
        )
    yield (
        (
            Plural("Add %(num)s joker.", "Add %(num)s jokers.", rules.jokers)
            if rules.jokers
            else Text("This table plays without jokers.")
        ),
        "jokers",
    )
    yield (
        Text(
            "Everyone draws a card, and the lowest deals first. Those tied draw again. "
            "The deal passes clockwise."
        ),
        "",
    )
    yield (
        Text("Each player gets %(size)s cards. The rest lie face down as the stock.", size=rules.hand_size),
        "hand_size",
    )
    if rules.starter_gets_extra_card:
        yield (
            Text("The player after the dealer gets one card more, and starts without drawing."),
            "fixed_hand",
        )
    else:
        yield Text("The player after the dealer starts."), "fixed_hand"
    if rules.discards:
        yield Text("The top card of the stock is turned up to start the discards."), ""


_ACES = {
    Ace.LOW: Text("The ace is low: A-2-3 is a run, Q-K-A is not."),
    Ace.HIGH: Text("The ace is high: it follows the king and ends the run."),
    Ace.EITHER: Text("The ace is low or high: A-2-3 and Q-K-A are runs, K-A-2 is not."),
    Ace.WRAP: Text("Runs may go round the corner: A-2-3, Q-K-A and K-A-2 are all runs."),
}
_JOKER_LIMITS = {
    JokerLimit.THIRD: Text(
        "Jokers may be a third of each meld at most: five cards allow one, six allow two."
    ),
    JokerLimit.THIRD_OF_TURN: Text(
        "Jokers may be a third of all the cards that you lay in one turn at most."
    ),
    JokerLimit.HALF: Text("Jokers may be half of each meld at most."),
}


def _melds(rules: Rules) -> _Told:
    yield Text("You get rid of your cards by laying them face up in melds: sets and runs."), ""
    if rules.repeat_suits:
        yield Text("A set is three or more cards of one rank, in any suits."), "repeat_suits"
    else:
        yield Text("A set is three or four cards of one rank, each in another suit."), "repeat_suits"
    yield Text("A run is three or more cards of one suit that follow each other."), ""
    yield _ACES[rules.ace_in_runs], "ace" if rules.pack is Pack.FRENCH else _OURS
    if rules.jokers:
        yield Text("A joker stands for any card, but a meld needs one card that is not a joker."), ""
        if rules.joker_limit in _JOKER_LIMITS:
            yield _JOKER_LIMITS[rules.joker_limit], "joker_limit"
        if rules.unique_jokers:
            yield Text("A joker may not be laid as a card that is already on the table."), "unique_jokers"
        swap = Text(
            "If you hold the card that a joker on the table stands for, you may swap it for the joker "
            "and use that anew."
        )
        yield swap, "" if rules.unique_jokers else _OURS


def _turn(rules: Rules) -> _Told:
    if rules.discards:
        yield (
            Text(
                "Draw the top card of the stock or of the discards, lay what you want, and discard one card."
            ),
            "discards",
        )
        yield (
            Text("When the stock runs out, shuffle the discards, all but the top one, into a new stock."),
            "",
        )
    else:
        yield Text("Either lay cards, or pass and draw one from the stock. Nobody discards."), "discards"
    if rules.strict_closing:
        yield Text("If you hold a meld, you must lay it. The app cannot see this: the table must watch."), ""
    if rules.opening:
        text = Text(
            "Your first melds must together be worth %(minimum)s. "
            "There a joker counts as the card it stands for.",
            minimum=rules.opening,
        )
        yield text, "opening"
    if rules.meld_before_layoff:
        yield (
            Text("Once you have a meld of your own, you may lay off: add cards to anyone’s meld."),
            "meld_before_layoff",
        )
    else:
        yield (
            Text("You may lay off, adding cards to anyone’s meld, even before you have a meld of your own."),
            "meld_before_layoff",
        )
        if rules.table_scores and rules.discards:
            yield (
                Text("Whoever first sees that a discard fits a meld may call “Rummy!” and lay it off."),
                "",
            )
    if rules.robbing:
        yield (
            Text("Once you have melded, you may rob: take any melds on the table apart and build new ones."),
            "robbing",
        )
        yield (
            Text("Then the table must hold only legal melds, every card from before, and at least one more."),
            "",
        )


def _going_out(rules: Rules) -> _Told:
    if not rules.discards:
        yield Text("You go out by laying your last card. That ends the deal."), ""
        yield (
            Text("If the stock is out and nobody can lay, nobody goes out and everyone scores their hand."),
            _OURS,
        )
    elif rules.strict_closing:
        yield Text("You close the deal by discarding your last card face down, never by melding it."), ""
        yield (
            Text("You cannot close in the first round, nor with a card that fits any meld on the table."),
            "strict_closing",
        )
        if rules.jokers:
            yield Text("A card that a joker on the table stands for counts as fitting."), _OURS
    else:
        yield Text("You go out by discarding your last card. That ends the deal."), "strict_closing"
    if rules.romi_counts:
        yield Text("A römi is going out in a single turn, with nothing laid before."), ""


_SCORINGS = {
    Scoring.PENALTY: Text("The cards left in your hand are added to your total as penalty points."),
    Scoring.MINUS_HAND: Text("The cards left in your hand are taken off your total."),
    Scoring.TABLE_MINUS_HAND: Text(
        "You score the cards that you laid, lay-offs included, minus those left in your hand. "
        "That can be below 0."
    ),
}


def _scoring(rules: Rules) -> _Told:
    yield _SCORINGS[rules.scoring], "scoring"
    if rules.pips is Pips.FIVE:
        yield Text("Cards up to 9 count 5. The 10 and the picture cards count 10."), "pips"
    else:
        yield Text("Number cards count their face value, and the picture cards 10."), "pips"
    yield Text("An ace counts %(points)s.", points=rules.ace_value), "ace_value"
    melds_count = rules.table_scores or rules.opening
    if melds_count and rules.low_ace_value != rules.ace_value and rules.ace_in_runs is not Ace.HIGH:
        yield (
            Text("On the table, the ace that starts A-2-3 counts %(points)s.", points=rules.low_ace_value),
            "low_ace_value",
        )
    if rules.jokers:
        yield Text("A joker counts %(points)s.", points=rules.joker_value), "joker_value"
    if rules.unopened_penalty:
        text = Text(
            "A player who laid nothing is charged %(points)s in place of their hand.",
            points=rules.unopened_penalty,
        )
        yield text, "unopened_penalty"
    if rules.romi_doubles:
        yield Text("A römi doubles what each of the others is charged for their hand."), "romi_doubles"
    if rules.romi_bonus:
        yield Text("A römi costs each of the others %(points)s more.", points=rules.romi_bonus), "romi_bonus"
    if rules.out_bonus:
        yield Text("Going out is worth %(points)s in your favour.", points=rules.out_bonus), "out_bonus"


def _end(rules: Rules) -> _Told:
    deals, score = rules.end.deals, rules.end.score
    if deals:
        yield (
            Plural("The partie ends after %(num)s deal.", "The partie ends after %(num)s deals.", deals),
            "end",
        )
    if score:
        yield (
            Text("The partie ends as soon as a deal leaves someone at or past %(score)s.", score=score),
            "end",
        )
    yield (Text("The lowest total wins.") if rules.lowest_wins else Text("The highest total wins.")), ""
    yield Text("Equal totals share a place."), ""
    if not rules.table_scores:
        yield Text("A player who missed deals without an agreed figure, or left early, gets no place."), ""
    yield Text("The table has the last word: a deal that breaks a rule can be recorded as overruled."), ""
