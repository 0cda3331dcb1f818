"""Answers questions about cards, with the reason also when the answer is yes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .cards import JOKER, Card, Cards, flatten
from .melds import Meld, readings
from .notation import read_cards, read_melds
from .packs import check_copies, check_in_pack, check_suits_named
from .problems import Code, Problem
from .rules import Rules
from .text import Plural, Text
from .turns import Turn, barred_faces, check_opening, check_turn, opening_points, place_layoffs


@dataclass
class CardReader:
    """Reads several inputs and gathers what was wrong with any of them."""

    problems: list[Problem] = field(default_factory=list)

    def cards(self, text: str) -> Cards:
        cards, problems = read_cards(text)
        self.problems += problems
        return cards

    def melds(self, text: str) -> tuple[Cards, ...]:
        melds, problems = read_melds(text)
        self.problems += problems
        return melds


@dataclass(frozen=True, slots=True)
class Verdict:
    problems: tuple[Problem, ...] = ()
    #: Why it is allowed, where there is no problem.
    reasons: tuple[Text, ...] = ()
    #: What is neither a yes nor a no.
    remarks: tuple[Text, ...] = ()


def describe_meld(cards: Cards, rules: Rules, barred: frozenset[Card] = frozenset()) -> Text:
    """What a legal meld is, and what its jokers stand for."""
    ways = readings(cards, rules, barred)
    kinds = {way.is_run for way in ways}
    kind = Text("A run or a set.") if len(kinds) > 1 else Text("A run.") if True in kinds else Text("A set.")
    if JOKER not in cards:
        return kind
    options = _one_of([way.joker_faces for way in ways])
    if cards.count(JOKER) == 1:
        return Text("%(kind)s The joker is %(options)s.", kind=kind, options=options)
    return Text("%(kind)s The jokers are %(options)s.", kind=kind, options=options)


def _one_of(options: list[Cards]) -> Cards | Text:
    first, *others = options
    return Text("%(this)s or %(that)s", this=first, that=_one_of(others)) if others else first


def judge_turn(turn: Turn, rules: Rules) -> Verdict:
    if problems := check_turn(turn, rules):
        if any(problem.part.startswith("table.") for problem in problems):
            # What fits cannot be told before the table is right.
            return Verdict(tuple(p for p in problems if p.code is not Code.LAYOFF_FITS_NOTHING))
        # Else "it does not fit" would pass for "it is safe to discard".
        is_one_misfit = len(turn.layoffs) == 1 and problems[0].code is Code.LAYOFF_FITS_NOTHING
        swap = judge_swap(turn.layoffs, turn.table, rules) if is_one_misfit else Verdict()
        return Verdict(tuple(problems), remarks=swap.reasons)
    return Verdict(reasons=tuple(_reasons(turn, rules)))


def _reasons(turn: Turn, rules: Rules) -> Iterator[Text]:
    if turn.after is not None:
        yield Text("The table holds only legal melds, every card from before, and at least one more.")
        return
    barred = barred_faces(turn.table, rules)
    for meld in turn.melds or (() if turn.layoffs or turn.close else turn.table):
        verdict = describe_meld(meld, rules, barred if turn.melds else frozenset())
        yield Text("%(subject)s: %(problem)s", subject=meld, problem=verdict)
    if turn.first and turn.melds:
        yield _enough_to_open(turn.melds, rules, barred)
    placement = place_layoffs(turn, rules)
    for longer, added in zip(placement.melds, placement.added, strict=True):
        if added:
            yield Text("You can lay off %(cards)s. That makes %(meld)s.", cards=added, meld=longer.cards)
    if turn.close and rules.strict_closing:
        yield Text("No meld on the table takes %(card)s, so it may close the deal.", card=turn.close)
    elif turn.close:
        yield Text("At this table any card may be the last discard.")


def _enough_to_open(melds: tuple[Cards, ...], rules: Rules, barred: frozenset[Card] = frozenset()) -> Text:
    points = opening_points(melds, rules, barred)
    if not rules.opening:
        return Text("The opening is worth %(points)s. This table asks for no minimum.", points=points)
    return Text(
        "The opening is worth %(points)s, and %(minimum)s is enough.", points=points, minimum=rules.opening
    )


def judge_arrangement(melds: tuple[Cards, ...], left: Cards, rules: Rules, *, robs: bool) -> Verdict:
    """What sorted cards leave in the hand, and whether they are enough to open with."""
    remarks = _what_next(melds, left, rules, robs=robs)
    if not melds:
        return Verdict(remarks=(Text("These cards make no meld."), *remarks))
    outcome = _what_stays(left, rules)
    # Whether the player has opened is not known here. One who robs has.
    if robs or not rules.opening:
        return Verdict(reasons=(outcome,), remarks=remarks)
    if too_low := check_opening(melds, rules):
        later = Text("Once you have opened: %(answer)s", answer=outcome)
        return Verdict(remarks=(too_low[0].text, later))
    return Verdict(reasons=(outcome, _enough_to_open(melds, rules)), remarks=remarks)


def _what_next(melds: tuple[Cards, ...], left: Cards, rules: Rules, *, robs: bool) -> tuple[Text, ...]:
    if not (melds and rules.discards) or len(left) > 1:
        lay_offs = Text("Lay-offs are not counted here: ask whether a card fits the table.")
        return (lay_offs,) if left and not robs else ()
    if not left:
        return (Text("If that is your whole hand, keep one card to discard."),)
    if rules.strict_closing:
        return (Text("If that is your whole hand, ask whether you may close with the last card."),)
    return (Text("If that is your whole hand, discard the last card and you are out."),)


def _what_stays(left: Cards, rules: Rules) -> Text:
    if not left:
        return Text("Every card is in a meld.")
    return Plural(
        "You can lay all but %(cards)s. That leaves %(num)s point in the hand.",
        "You can lay all but %(cards)s. That leaves %(num)s points in the hand.",
        rules.points(left),
        cards=left,
    )


def judge_swap(card: Cards, table: tuple[Cards, ...], rules: Rules) -> Verdict:
    """Whether the holder of the card may trade it for a joker on the table."""
    problems = check_turn(Turn(table=table), rules) + check_suits_named(card) + check_in_pack(card, rules)
    problems = problems or check_copies(flatten(table) + card, rules)
    if len(card) != 1:
        problems.append(Problem(Code.NO_JOKER_TO_SWAP, Text("A joker is swapped for one card."), card))
    elif card == (JOKER,):
        text = Text("A joker is swapped for the card that it stands for, not for another joker.")
        problems.append(Problem(Code.NO_JOKER_TO_SWAP, text, card))
    elif JOKER not in flatten(table):
        problems.append(Problem(Code.NO_JOKER_TO_SWAP, Text("There is no joker in these melds.")))
    if problems:
        return Verdict(tuple(problems))
    ways: list[Meld] = [way for meld in table for way in readings(meld, rules) if way.joker_faces]
    if not any(card[0] in way.joker_faces for way in ways):
        faces = dict.fromkeys((face,) for way in ways for face in way.joker_faces)
        text = Text(
            "No joker stands for %(card)s. It takes %(options)s.", card=card, options=_one_of([*faces])
        )
        return Verdict((Problem(Code.NO_JOKER_TO_SWAP, text, card),))
    swapped = next(way for way in ways if card[0] in way.joker_faces)
    text = Text(
        "The joker in %(meld)s stands for %(card)s, so they may be swapped.", meld=swapped.cards, card=card
    )
    return Verdict(reasons=(text,))
