"""The `forecast` command: one report, drawn as a table and a chart."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from rich import box
from rich.cells import set_cell_size
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text as Styled

from tools.runtime.language import Language, Text, has_han
from tools.runtime.settings import ToolSettings, Units
from tools.times.when import WEEKDAYS
from tools.weather.analysis.weather_findings import weather_report
from tools.weather.conditions import BY_NAME
from tools.weather.errors import FAILURES, AmbiguousPlaceError, WeatherError
from tools.weather.units import BY_SYMBOL
from tools.weather.wording.credit import credit
from tools.weather.wording.phrasing import Phrasing
from weather_agent.cli import terminal
from weather_agent.environment import read_settings
from weather_agent.errors import DEMO_HINT, CommandError

Json = dict[str, Any]

_COLOURS = {-10: "#8f9bff", 0: "#5fafff", 10: "#4fc9c4", 20: "#7cc85c", 28: "#e5b83a", 35: "#f58a3c", 99: "#f0563f"}
_WHICH_ONE = Text(
    "Several places have that name. Give one of: {names}", "有几个地方叫这个名字，请指定其中一个：{names}"
)
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_IN_ASCII = str.maketrans("▁▂▃▄▅▆▇█━─–", "__..::##=.-", "".join(each.icon for each in BY_NAME.values()))
_BAR_CELLS, _CHART_ROWS, _AXIS_CELLS = 12, 5, 7


def show_forecast(
    city: str, first_day: str, days: int, units: Units | None, language: Language | None, *, as_json: bool
) -> None:
    language = language or ("zh" if has_han(city) else "en")
    try:
        report = weather_report(city, first_day, days, units or read_settings(ToolSettings).units)
    except AmbiguousPlaceError as error:
        names = " | ".join(candidate.say(language) for candidate in error.candidates)
        raise CommandError(_WHICH_ONE.say(language, names=names)) from None
    except WeatherError as error:
        hint = DEMO_HINT.say(language) if error.code in FAILURES else ""
        raise CommandError(f"{error.message(language)} {hint}") from None
    if as_json:
        print(terminal.as_json(report))
    else:
        for part in _page(Phrasing(report, language)):
            terminal.out.print(part)


def _page(words: Phrasing) -> Iterator[RenderableType]:
    report = words.report
    clock = words.say("local time", "当地时间") + f" {words.now:%Y-%m-%d %H:%M}"
    yield Styled.assemble((terminal.safe(words.place()), "bold"), (f"  {clock}", "dim"))
    if now := report["now"]:
        icon = _drawn(f"{BY_NAME[now['condition']].icon} ") if "condition" in now else ""
        temperature = words.figures(now, "temperature"), f"bold {_colour(now['temperature'], report)}"
        yield Styled.assemble(
            icon, temperature, "  ", words.figures(now, "condition", "feels_like", "humidity", "wind")
        )
    yield _table(words)
    yield from _chart(words)
    for note in report["notes"]:
        yield Styled(terminal.safe(note[words.language]), "yellow")
    yield Styled(credit(report["source"], words.language), "dim")


def _colour(temperature: float, report: Json) -> str:
    celsius = BY_SYMBOL[report["units"]["temperature"]].to_metric(temperature)
    return next(colour for top, colour in _COLOURS.items() if celsius < top)


def _table(words: Phrasing) -> Table:
    report, units = words.report, words.report["units"]
    extremes = [day[name] for day in report["days"] for name in ("low", "high") if name in day]
    table = Table(box=box.SIMPLE_HEAD, header_style="dim", pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    table.add_column(words.say("Day", "日期"), no_wrap=True)
    table.add_column(words.say("Weather", "天气"))
    table.add_column(words.say("Low", "最低"), justify="right", no_wrap=True)
    table.add_column(units["temperature"], justify="center", no_wrap=True)
    table.add_column(words.say("High", "最高"), justify="right", no_wrap=True)
    table.add_column(words.say("Rain", "概率"), justify="right", no_wrap=True, style="blue")
    table.add_column(words.say(units["precip"], f"降水{units['precip']}"), justify="right", no_wrap=True, style="blue")
    table.add_column(words.say(units["wind"], "风力"), justify="right", no_wrap=True)
    for day in report["days"]:
        weekday = WEEKDAYS[date.fromisoformat(day["date"]).weekday()].say(words.language)[:3]
        this_year = day["date"].removeprefix(f"{words.now.year}-")
        condition = BY_NAME.get(day.get("condition", ""))
        table.add_row(
            f"{weekday} {this_year}",
            _drawn(f"{condition.icon} {condition.words.say(words.language)}" if condition else "–"),
            _cell(day, "low", "{:.0f}°"),
            _bar(day, min(extremes), max(extremes), report),
            _cell(day, "high", "{:.0f}°"),
            _cell(day, "precip_chance", "{}%"),
            _cell(day, "precip", "{}"),
            _cell(day, "wind_force", "{}级") if words.language == "zh" else _cell(day, "wind", "{:.0f}"),
        )
    return table


def _cell(figures: Json, name: str, form: str) -> str:
    return form.format(figures[name]).replace("-0°", "0°") if name in figures else _drawn("–")


def _bar(day: Json, coldest: float, warmest: float, report: Json) -> Styled:
    """The day's range, on a scale that all the days share."""
    bar, width = Styled(), (warmest - coldest) / _BAR_CELLS
    for cell in range(_BAR_CELLS if {"low", "high"} <= day.keys() else 0):
        start = coldest + cell * width
        within = start <= day["high"] and day["low"] <= start + width + 1e-9
        bar.append(_drawn("━" if within else "─"), _colour(start + width / 2, report) if within else "bright_black")
    return bar


def _chart(words: Phrasing) -> Iterator[RenderableType]:
    report, units = words.report, words.report["units"]
    since = f"{words.now:%Y-%m-%dT%H}" if report["now"] else ""
    hours = [hour for hour in report["hours"] if hour["time"] >= since and "hours" not in hour][:24]
    if len(hours) < 6:
        return
    cells = 3 if terminal.out.width >= _AXIS_CELLS + 3 * len(hours) else 2
    low, high = (extreme(hour["temperature"] for hour in hours) for extreme in (min, max))

    def row(label: str, cell: Callable[[Json], tuple[str, str]]) -> Styled:
        return Styled.assemble((set_cell_size(label, _AXIS_CELLS), "dim"), *map(cell, hours), no_wrap=True)

    for level in reversed(range(_CHART_ROWS)):

        def column(hour: Json, level: int = level) -> tuple[str, str]:
            height = 4 + (hour["temperature"] - low) / (high - low or 1) * (_CHART_ROWS * 8 - 4)
            return _block(height - level * 8) * (cells - 1) + " ", _colour(hour["temperature"], report)

        edge = {_CHART_ROWS - 1: high, 0: low}.get(level)
        yield row("" if edge is None else f"{round(edge):>3}{units['temperature']}", column)
    if wettest := max(hour.get("precip", 0) for hour in hours):
        yield row(
            f"{wettest:>4}{units['precip'][:2]}",
            lambda hour: (_block(-(-8 * hour.get("precip", 0) // wettest)) * (cells - 1) + " ", "blue"),
        )
    labels = "".join(hour["time"][11:16].ljust(3 * cells) for hour in hours[::3])
    yield Styled(" " * _AXIS_CELLS + labels.rstrip() + "\n", "dim", no_wrap=True)


def _block(eighths: float) -> str:
    return _drawn(_EIGHTHS[max(0, min(8, round(eighths)))])


def _drawn(symbols: str) -> str:
    return symbols.translate(_IN_ASCII) if terminal.out.options.ascii_only else symbols
