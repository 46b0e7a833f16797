"""Draws the odds of a roll. A phone shows the picture at about a third of this size."""

import math
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from engine.text import Folded
from handlers.chat.features.odds_bars import number, percent
from handlers.chat.reply import Chart

WIDTH, MARGIN = 1080, 44
_TITLE, _TEXT, _SMALL = 58, 42, 34  # font sizes
_TITLE_HEIGHT, _ROW, _PUSHED_ROW, _PLOT = 130, 64, 108, 400
_PAPER, _INK, _FAINT, _RULE = "#ffffff", "#1c2430", "#566070", "#e4e8ee"
# Blue, orange and grey stay apart for colour-blind players.
_BAR, _PUSHED, _FAILING = "#2468c8", "#c85a00", "#a4adba"

Pen = ImageDraw.ImageDraw


def draw_chart(chart: Chart) -> Image.Image:
    rows_top = _TITLE_HEIGHT + (_ROW if chart.pushed or chart.note else 0)
    plot_top = rows_top + len(chart.outcomes) * (_PUSHED_ROW if chart.pushed else _ROW)
    plot_top += 20 if chart.outcomes else -20
    height = plot_top + (_PLOT + 190 if chart.bars else 30)
    image = Image.new("RGB", (WIDTH, height), _PAPER)
    pen = ImageDraw.Draw(image)
    _write(pen, (MARGIN, 66), _fitted(_drawable(chart.title), _TITLE, WIDTH - 2 * MARGIN), _TITLE, _INK, "lm")
    if chart.pushed:
        _key(pen, _TITLE_HEIGHT + 16, [("First throw", _BAR), ("After pushing a failure", _PUSHED)])
    elif chart.note:
        _write(pen, (MARGIN, _TITLE_HEIGHT + 16), chart.note, _SMALL, _FAINT, "lm")
    if chart.outcomes:
        _outcomes(pen, chart, rows_top)
    if chart.bars:
        _histogram(pen, chart, plot_top)
    return image


def _outcomes(pen: Pen, chart: Chart, top: int) -> None:
    names = [_fitted(_drawable(name), _TEXT, 470) for name, _ in chart.outcomes]
    left = MARGIN + max(_length(name, _TEXT) for name in names) + 24
    room = WIDTH - MARGIN - _length(">99.99%", _TEXT) - 12 - left
    row = _PUSHED_ROW if chart.pushed else _ROW
    for at, (name, (_, chance)) in enumerate(zip(names, chart.outcomes, strict=True)):
        middle = top + at * row + row // 2 - 6
        _write(pen, (MARGIN, middle), name, _TEXT, _INK, "lm")
        # With failing bars, the outcomes are success and failure, and double as the key to the colours.
        fails = chart.failing and at == len(names) - 1
        strips = [(middle, chance, _FAILING if fails else _BAR)]
        if chart.pushed:
            strips = [(middle - 23, chance, _BAR), (middle + 23, chart.pushed[at], _PUSHED)]
        for y, share, colour in strips:
            pen.rectangle((left, y - 19, left + room, y + 19), _RULE)
            if share:
                pen.rectangle((left, y - 19, left + max(share * room, 3), y + 19), colour)
            _write(pen, (WIDTH - MARGIN, y), percent(share), _TEXT, _INK, "rm")


def _histogram(pen: Pen, chart: Chart, top: int) -> None:
    heading = "Chance of each result" + (", first throw" if chart.pushed else "")
    _write(pen, (MARGIN, top + 36), heading, _SMALL, _FAINT, "lm")
    if chart.mean is not None:
        _write(pen, (WIDTH - MARGIN, top + 36), f"Mean {number(chart.mean)}", _SMALL, _INK, "rm")
    base, tallest = top + 110 + _PLOT, max(chance for _, chance in chart.bars)
    # A few bars carry their own percentages. More of them share an axis.
    figures = [_short_percent(chance) for _, chance in chart.bars]
    labelled = max(_length(each, _SMALL) + 6 for each in figures) * len(figures) <= WIDTH - 2 * MARGIN
    left, ceiling = (float(MARGIN), tallest) if labelled else _axis(pen, base, tallest)
    slot = (WIDTH - MARGIN - left) / len(chart.bars)
    half = min(slot * 0.42, 90)
    for at, (_, chance) in enumerate(chart.bars):
        middle, peak = left + (at + 0.5) * slot, base - max(chance / ceiling * _PLOT, 3)
        if chance:
            pen.rectangle(
                (middle - half, peak, middle + half, base), _FAILING if at in chart.failing else _BAR
            )
        if labelled:
            _write(pen, (middle, peak - 10), figures[at], _SMALL, _INK, "ms")
    pen.line((left, base, WIDTH - MARGIN, base), _FAINT, 3)
    _value_labels(pen, [label for label, _ in chart.bars], left, slot, base)


def _axis(pen: Pen, base: int, tallest: float) -> tuple[float, float]:
    """Draws round percentages. Gives where the bars start, and the chance at the top."""
    unit = 10.0 ** math.floor(math.log10(tallest / 5))
    step = next(unit * each for each in (1, 2, 5, 10, 20) if tallest / (unit * each) <= 5)
    marks = [step * at for at in range(math.ceil(tallest / step - 1e-6) + 1)]
    left = MARGIN + max(_length(f"{100 * mark:g}%", _SMALL) for mark in marks) + 14
    for mark in marks:
        y = base - mark / marks[-1] * _PLOT
        pen.line((left, y, WIDTH - MARGIN, y), _RULE, 3)
        _write(pen, (left - 14, y), f"{100 * mark:g}%", _SMALL, _FAINT, "rm")
    return left, marks[-1]


def _value_labels(pen: Pen, labels: list[str], left: float, slot: float, base: int) -> None:
    """As many as fit, evenly spaced, on round numbers where there are some."""
    every = math.ceil((max(_length(label, _SMALL) for label in labels) + 12) / slot)
    roundest = (at for at, label in enumerate(labels) if label.isdigit() and int(label) % every == 0)
    free_from = 0.0
    for at in range(next(roundest, every // 2) % every, len(labels), every):
        middle, half = left + (at + 0.5) * slot, _length(labels[at], _SMALL) / 2
        x = min(max(middle, half + 8), WIDTH - half - 8)
        if x - half >= free_from:
            pen.line((middle, base, middle, base + 12), _FAINT, 3)
            _write(pen, (x, base + 40), labels[at], _SMALL, _INK, "mm")
            free_from = x + half + 8


def _key(pen: Pen, y: int, entries: list[tuple[str, str]]) -> None:
    x = float(MARGIN)
    for words, colour in entries:
        pen.rectangle((x, y - 14, x + 28, y + 14), colour)
        _write(pen, (x + 40, y), words, _SMALL, _FAINT, "lm")
        x += _length(words, _SMALL) + 84


def _short_percent(chance: float) -> str:
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _drawable(text: str) -> str:
    """The built-in font has little beyond ASCII."""
    plain = (
        each if each.isascii() else Folded(each).text for each in text.replace("×", "*").replace("³", "^3")
    )
    return "".join(plain).replace("…", "...").encode("ascii", "ignore").decode().strip()


def _fitted(text: str, size: int, room: float) -> str:
    if _length(text, size) <= room:
        return text
    while _length(text + "...", size) > room:
        text = text[:-1]
    return text + "..."


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _length(text: str, size: int) -> float:
    return _font(size).getlength(text)


def _write(pen: Pen, at: tuple[float, float], text: str, size: int, colour: str, anchor: str) -> None:
    pen.text(at, text, colour, _font(size), anchor)
