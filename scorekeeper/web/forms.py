"""The forms. They read what was typed; whether it makes a game is for the engine to say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import Field, StringField

from ..engine.cards import Pack
from ..engine.house_rules import END_KEYS, NO_NUMBER, RULE_KEYS, read_whole_number, rule_values, with_rules
from ..engine.limits import MAX_PLAYERS
from ..engine.names import tidy
from ..engine.partie import Start
from ..engine.problems import Code, Problem, RefusedError, refusal
from ..engine.rules import Rules
from ..engine.stakes import Stakes, read_stakes
from ..engine.text import Text
from ..translations.rule_names import RULE_GROUPS, RULE_NAMES
from . import visitor
from .errors import MOST_PROBLEMS_SHOWN


class Line(StringField):
    """One line of text. A checkbox follows a hidden "false" of its name, so the last value counts."""

    data: str

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"default": "", **options})

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist and isinstance(valuelist[-1], str):
            self.data = tidy(valuelist[-1])

    def number(self) -> int:
        if (number := read_whole_number(self.data)) is None:
            text = Text("“%(value)s” is not a whole number.", value=self.data[:30])
            raise RefusedError(Problem(Code.BAD_RULE, text if self.data else NO_NUMBER, part=self.name))
        return number


class Lines(Field):
    """Several inputs of one name."""

    data: list[str]

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = [tidy(value) for value in valuelist[: MAX_PLAYERS + 1] if isinstance(value, str)]


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        # CSRFProtect has checked every write before a form is made.
        csrf = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.problems: list[str] = []
        self.faulty: set[str] = set()

    @contextmanager
    def showing_refusals(self, names: Mapping[int, str] | None = None) -> Iterator[None]:
        """A refusal inside ends the block, and the page shows it with all that was typed."""
        try:
            yield
        except RefusedError as error:
            language = visitor.language()
            for problem in error.problems[:MOST_PROBLEMS_SHOWN]:
                sentence = language.problem(problem, names or {}, Pack.FRENCH)
                rule = RULE_NAMES.get(problem.part) if isinstance(self, RulesForm) else None
                self.problems.append(f"{language.say(rule)}: {sentence}" if rule else sentence)
                self.faulty.add(problem.part)

    @property
    def status(self) -> int:
        return 422 if self.problems else 200


def rule_fields(rules: Rules) -> dict[str, str]:
    """The rules as a `RulesForm` shows them. The part of the end that is not in use holds a suggestion."""
    end = rules.end
    ends_by = "both" if end.deals and end.score else "score" if end.score else "deals"
    usual_score = 200 if rules.lowest_wins else 500 if rules.table_scores or rules.out_bonus else -200
    values = {
        **rule_values(rules),
        "deals": end.deals or 7,
        "score": end.score or usual_score,
        "ends_by": ends_by,
    }
    return {key: str(value).lower() for key, value in values.items()}


class RulesForm(Form):
    ends_by = Line()
    keep_as = Line()

    def rules(self, base: Rules) -> Rules:
        """`base` with every value that was sent."""
        unused = {"deals": "score", "score": "deals"}.get(self.ends_by.data)
        sent = [key for key in RULE_KEYS + END_KEYS if key in request.form and key != unused]
        if unused and self.ends_by.data in sent and not self[self.ends_by.data].data:
            raise RefusedError(Problem(Code.BAD_RULE, NO_NUMBER, part=self.ends_by.data))
        return with_rules(base, {key: self[key].data for key in sent})

    @property
    def faulty_house_rule(self) -> bool:
        return "keep_as" in self.faulty or any(self.faulty & group.keys() for _, group in RULE_GROUPS)


for _key in RULE_KEYS + END_KEYS:
    setattr(RulesForm, _key, Line())


class StartForm(RulesForm):
    names = Lines(default=list)
    game = Line()
    first_dealer = Line(default="0")


class ChangeRulesForm(RulesForm):
    #: Stands for the rules that the form was filled from.
    based_on = Line()
    #: Stands for the effect that was last shown.
    previewed = Line()


class SeatForm(Form):
    name = Line()
    after = Line()
    starts_from = Line(default="worst")
    figure = Line()

    def start(self) -> Start:
        if self.starts_from.data == "figure":
            return self.figure.number()
        return "worst" if self.starts_from.data == "worst" else None


class PlayerForm(SeatForm):
    change = Line()
    #: What the page showed, so that it changes only what was changed on it.
    was = Line()
    was_after = Line()
    was_start = Line()


class AdjustmentForm(Form):
    player = Line()
    kind = Line(default="penalty")
    points = Line()
    note = Line()

    def signed_points(self, rules: Rules) -> int:
        if (points := self.points.number()) <= 0:
            raise refusal(
                Code.BAD_RULE, Text("Give the points as a number above 0, and choose penalty or bonus.")
            )
        return points if (self.kind.data == "penalty") == rules.lowest_wins else -points


class StakesForm(Form):
    mode = Line(default="off")
    amount = Line()
    unit = Line()
    shares = Line(default="100")

    @classmethod
    def showing(cls, stakes: Stakes | None) -> StakesForm:
        if stakes is None:
            return cls()
        shares = " ".join(map(str, stakes.shares or (100,)))
        return cls(
            mode="places" if stakes.shares else "points",
            amount=str(stakes.amount),
            unit=stakes.unit,
            shares=shares,
        )

    def stakes(self) -> Stakes | None:
        if self.mode.data not in ("points", "places"):
            return None
        typed = self.shares.data.translate(str.maketrans(",;/%-+:", " " * 7)).split() or ["0"]
        shares = tuple(-1 if (share := read_whole_number(word)) is None else share for word in typed)
        return read_stakes(self.amount.data, shares if self.mode.data == "places" else (), self.unit.data)


class ConfirmationForm(Form):
    confirmed = Line()


class NameForm(ConfirmationForm):
    name = Line()
    was = Line()


class UploadForm(Form):
    file = FileField()

    def upload(self) -> Any:
        if not self.file.data:
            raise refusal(Code.BAD_FILE, Text("Choose a file first."))
        return self.file.data.stream
