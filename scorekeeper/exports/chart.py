"""The running totals as an SVG chart. Lines differ by dash and carry their names, so colour is not needed."""

from collections.abc import Iterator
from itertools import takewhile
from math import floor, log10

from markupsafe import Markup

from ..engine.text import Text
from .lettering import shortened
from .result import Result, figure

COLOURS = ("#1b6e51", "#b3401f", "#2a5db0", "#855800", "#8339a8", "#0b6f7d", "#b0286b", "#525b55")
WIDTH, HEIGHT = 360, 220
_DASHES = ("none", "7 4", "1 5", "10 4 1 4", "14 6", "4 4", "8 4 1 4 1 4", "2 8")
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 270, 12, 196
_LABEL_HEIGHT = 15


def write_chart(result: Result) -> Markup:
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {} {}" role="img" '
        'aria-label="{}" font-size="12" fill="#5d655f">{}</svg>'
    ).format(WIDTH, HEIGHT, result.say(Text("Chart of the running totals")), Markup().join(_parts(result)))


def _parts(result: Result) -> Iterator[Markup]:
    series = result.running_totals
    ticks = _ticks([total for totals in series for total in totals.values()])
    deals = max(len(series) - 1, 1)

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / deals, 1)

    def y(total: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    for tick in ticks:
        yield Markup('<path d="M{} {}H{}" stroke="#8885"/>').format(_LEFT, y(tick), _RIGHT)
        yield Markup('<text x="{}" y="{}" text-anchor="end">{}</text>').format(
            _LEFT - 5, y(tick) + 4, figure(tick)
        )
    for number in range(0, deals + 1, _step(deals / 7))[1:]:
        yield Markup('<text x="{}" y="{}" text-anchor="middle">{}</text>').format(
            x(number), HEIGHT - 7, number
        )
    deal_lines = result.sheet.deal_lines
    for player, label_y in _spread({player: y(total) for player, total in series[-1].items()}).items():
        first = len([*takewhile(bool, (line.deal.entry(player).was_away for line in deal_lines))])
        points = [f"{x(number)},{y(series[number][player])}" for number in range(first, len(series))]
        # The thin stroke leads from the line's end to its name, and must not look like a score.
        yield Markup(
            '<g class="player-{index}" color="{colour}" fill="currentColor"><polyline points="{points}" '
            'fill="none" stroke="currentColor" stroke-width="2.2" stroke-linecap="round" '
            'stroke-linejoin="round" stroke-dasharray="{dashes}"/>'
            '<path d="M{right} {end}L{name_x} {name_y}" stroke="currentColor" stroke-width=".6"/>'
            '<text x="{name_x}" y="{name_y}" dx="2" dy="4" font-weight="700">{name}</text></g>'
        ).format(
            index=player % 8,
            colour=COLOURS[player % 8],
            points=" ".join(points),
            dashes=_DASHES[player % 8],
            right=_RIGHT,
            end=y(series[-1][player]),
            name_x=_RIGHT + 10,
            name_y=label_y,
            name=shortened(result.names[player], (WIDTH - _RIGHT - 12) / 12),
        )


def _step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20, … that is at least `least`."""
    power = int(10 ** max(0, floor(log10(least))))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _ticks(totals: list[int]) -> range:
    low, high = min(totals), max(*totals, min(totals) + 1)
    step = _step((high - low) / 5)
    return range(low // step * step, high + step, step)


def _spread(ends: dict[int, float]) -> dict[int, float]:
    """Moves the names apart where their lines end close together."""
    placed: dict[int, float] = {}
    lowest_free = float(_TOP)
    for index, player in enumerate(sorted(ends, key=ends.__getitem__)):
        room_below = _BOTTOM - (len(ends) - 1 - index) * _LABEL_HEIGHT
        placed[player] = round(min(max(ends[player], lowest_free), room_below), 1)
        lowest_free = placed[player] + _LABEL_HEIGHT
    return placed
