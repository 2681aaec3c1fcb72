"""The `forecast` command: the weather as a table and a chart."""

from collections.abc import Callable, Iterator
from math import ceil

from rich import box
from rich.cells import set_cell_size
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text as Styled

from tools.runtime.language import Language, Text
from tools.runtime.settings import Units
from tools.times.when import WEEKDAYS
from tools.weather.analysis.weather_findings import find_weather
from tools.weather.conditions import Condition
from tools.weather.errors import FAILURES, AmbiguousPlaceError, WeatherError
from tools.weather.forecast import Figures, Step
from tools.weather.results import language_for
from tools.weather.wording.credit import credit
from tools.weather.wording.display import OF_THE_PRESENT, Json
from tools.weather.wording.phrasing import Phrasing
from tools.weather.wording.weather_report import WeatherReport
from weather_agent.cli import terminal
from weather_agent.cli.show_warnings import Warnings
from weather_agent.errors import DEMO_HINT, CommandError

_COLOURS_BELOW = {
    -10: "#8f9bff",
    0: "#5fafff",
    10: "#4fc9c4",
    20: "#7cc85c",
    28: "#e5b83a",
    35: "#f58a3c",
    float("inf"): "#f0563f",
}
_WHICH_ONE = Text(
    "Several places have that name. Give one of: {names}", "有几个地方叫这个名字，请指定其中一个：{names}"
)
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_IN_ASCII = str.maketrans("▁▂▃▄▅▆▇█━─–", "__..::##=.-", "".join(each.icon for each in Condition))
_BAR_CELLS, _CHART_ROWS, _AXIS_CELLS = 12, 5, 7
_LEAST_HOURS, _MOST_HOURS = 6, 24
_LOWEST_COLUMN = 4
"""In eighths of a row, so that the coldest hour still shows."""


def show_forecast(
    city: str, first_day: str, days: int, units: Units, language: Language | None, *, as_json: bool
) -> None:
    language = language or language_for(city)
    warnings = None if as_json else Warnings(city, language)
    try:
        report = WeatherReport(find_weather(city, first_day, days), units)
    except AmbiguousPlaceError as error:
        names = " | ".join(candidate.say(language) for candidate in error.candidates)
        raise CommandError(_WHICH_ONE.say(language, names=names)) from None
    except WeatherError as error:
        hint = DEMO_HINT.say(language) if error.code in FAILURES else ""
        raise CommandError(f"{error.message(language)} {hint}") from None
    if warnings is None:
        print(terminal.as_json(report.artifact()))
    else:
        for part in _Page(report, language).parts():
            terminal.out.print(part)
        warnings.show(report.findings.at.place)


class _Page:
    def __init__(self, report: WeatherReport, language: Language) -> None:
        self._report, self._found, self._language = report, report.findings, language
        self._display = report.display(language)
        self._words = Phrasing(self._found.at, language, self._display.symbols)

    def parts(self) -> Iterator[RenderableType]:
        found, words = self._found, self._words
        clock = words.say("local time", "当地时间") + f" {found.at.now:%Y-%m-%d %H:%M}"
        yield Styled.assemble((terminal.safe(words.place()), "bold"), (f"  {clock}", "dim"))
        if found.now:
            yield self._present(found.now)
        yield self._table()
        yield from self._chart()
        for note in self._report.notes():
            yield Styled(terminal.safe(note.say(self._language)), "yellow")
        yield Styled(credit(found.source, self._language), "dim")

    def _present(self, now: Step) -> Styled:
        values = self._display.values(now, OF_THE_PRESENT)
        return Styled.assemble(
            _drawn(f"{now.condition.icon} ") if now.condition else "",
            (self._words.figures(values, "temperature"), f"bold {_colour(_celsius(now))}"),
            "  ",
            self._words.figures(values, "condition", "feels_like", "humidity", "wind"),
        )

    def _table(self) -> Table:
        say, units, today = self._words.say, self._display.symbols, self._found.at.today
        days = {day: period.figures for day, period in self._found.days.items()}
        extremes = [each for figures in days.values() for each in (figures.low, figures.high) if each is not None]
        table = Table(
            box=box.SIMPLE_HEAD, header_style="dim", pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0)
        )
        table.add_column(say("Day", "日期"), no_wrap=True)
        table.add_column(say("Weather", "天气"))
        table.add_column(say("Low", "最低"), justify="right", no_wrap=True)
        table.add_column(units["temperature"], justify="center", no_wrap=True)
        table.add_column(say("High", "最高"), justify="right", no_wrap=True)
        table.add_column(say("Rain", "概率"), justify="right", no_wrap=True, style="blue")
        table.add_column(say(units["precip"], f"降水{units['precip']}"), justify="right", no_wrap=True, style="blue")
        table.add_column(say(units["wind"], "风力"), justify="right", no_wrap=True)
        for day, figures in days.items():
            values = self._display.values(figures)
            weekday = WEEKDAYS[day.weekday()].say(self._language)[:3]
            table.add_row(
                f"{weekday} {day:%m-%d}" if day.year == today.year else f"{weekday} {day}",
                _drawn(f"{figures.condition.icon} {values['condition']}" if figures.condition else "–"),
                _cell(values, "low", "{:z.0f}°"),
                _bar(figures, min(extremes), max(extremes)),
                _cell(values, "high", "{:z.0f}°"),
                _cell(values, "precip_chance", "{}%"),
                _cell(values, "precip", "{}"),
                _cell(values, "wind_force", "{}级") if self._language == "zh" else _cell(values, "wind", "{:.0f}"),
            )
        return table

    def _chart(self) -> Iterator[RenderableType]:
        found, display = self._found, self._display
        hours = [step for step in found.hours if step.hours == 1 and not (found.now and step.end <= found.at.now)]
        hours = hours[:_MOST_HOURS]
        if len(hours) < _LEAST_HOURS:
            return
        cells = 3 if terminal.out.width >= _AXIS_CELLS + 3 * len(hours) else 2
        low, high = min(map(_celsius, hours)), max(map(_celsius, hours))

        def row(label: str, eighths: list[float], colour: Callable[[Step], str]) -> Styled:
            blocks = [_block(height) * (cells - 1) + " " for height in eighths]
            columns = zip(blocks, map(colour, hours), strict=True)
            return Styled.assemble((set_cell_size(label, _AXIS_CELLS), "dim"), *columns, no_wrap=True)

        shares = [(_celsius(step) - low) / (high - low or 1) for step in hours]
        heights = [_LOWEST_COLUMN + share * (_CHART_ROWS * 8 - _LOWEST_COLUMN) for share in shares]
        labels = {
            level: f"{round(display.number('temperature', celsius)):>3}{display.symbols['temperature']}"
            for level, celsius in ((_CHART_ROWS - 1, high), (0, low))
        }
        for level in reversed(range(_CHART_ROWS)):
            in_this_row = [height - level * 8 for height in heights]
            yield row(labels.get(level, ""), in_this_row, lambda step: _colour(_celsius(step)))
        amounts = [step.precip or 0 for step in hours]
        if wettest := display.number("precip", max(amounts)):
            label = f"{wettest:>4}{display.symbols['precip'][:2]}"
            yield row(label, [ceil(8 * amount / max(amounts)) for amount in amounts], lambda step: "blue")
        clocks = "".join(display.clock(step.start).ljust(3 * cells) for step in hours[::3])
        yield Styled(" " * _AXIS_CELLS + clocks.rstrip() + "\n", "dim", no_wrap=True)


def _celsius(step: Step) -> float:
    assert step.temperature is not None  # The findings hold no step without one.
    return step.temperature


def _colour(celsius: float) -> str:
    return next(colour for top, colour in _COLOURS_BELOW.items() if celsius < top)


def _cell(values: Json, name: str, form: str) -> str:
    return form.format(values[name]) if name in values else _drawn("–")


def _bar(day: Figures, coldest: float, warmest: float) -> Styled:
    """The day's range, on a scale that all the days share."""
    bar, width = Styled(), (warmest - coldest) / _BAR_CELLS
    if day.low is None or day.high is None:
        return bar
    for cell in range(_BAR_CELLS):
        start = coldest + cell * width
        if start <= day.high and day.low <= start + width + 1e-9:
            bar.append(_drawn("━"), _colour(start + width / 2))
        else:
            bar.append(_drawn("─"), "bright_black")
    return bar


def _block(eighths: float) -> str:
    return _drawn(_EIGHTHS[max(0, min(8, round(eighths)))])


def _drawn(symbols: str) -> str:
    return symbols.translate(_IN_ASCII) if terminal.out.options.ascii_only else symbols
