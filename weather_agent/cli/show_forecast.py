"""The `forecast` command: the weather as a table and a chart."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil

from rich import box
from rich.cells import set_cell_size
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text as Styled

from tools.runtime.language import Language, Text
from tools.runtime.settings import ToolSettings
from tools.times.when import WEEKDAYS
from tools.weather.analysis.weather_findings import find_weather
from tools.weather.asking.asked import Asked
from tools.weather.conditions import Condition
from tools.weather.errors import FAILURES, AmbiguousPlaceError, WeatherError
from tools.weather.forecast import Figures, Step
from tools.weather.locate import locate
from tools.weather.results import language_for
from tools.weather.wording.credit import credit
from tools.weather.wording.display import Json
from tools.weather.wording.weather_report import MOST_DAYS_FOR_A_UI, WeatherReport, weather_report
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
_A_WEEK = 7
_LEAST_HOURS, _MOST_HOURS = 6, 24
_LOWEST_COLUMN = 4
"""In eighths of a row, so that the coldest hour still shows."""


def show_forecast(
    city: str, date: str, days: int | None, settings: ToolSettings, language: Language | None, *, as_json: bool
) -> None:
    language = language or language_for(city)
    warnings = None if as_json else Warnings(city, language)
    try:
        report = weather_report(find_weather(city, date, days or _usual_days(city, date), Asked()), settings)
    except AmbiguousPlaceError as error:
        names = " | ".join(candidate.say(language) for candidate in error.candidates)
        raise CommandError(_WHICH_ONE.say(language, names=names)) from None
    except WeatherError as error:
        hint = DEMO_HINT.say(language) if error.code in FAILURES else ""
        raise CommandError(f"{error.message(language)} {hint}") from None
    if warnings is None:
        print(terminal.as_json(report.artifact(list(report.sentences(language)))))
        return
    if isinstance(report, WeatherReport) and len(report.findings.periods) <= MOST_DAYS_FOR_A_UI:
        parts: Iterable[RenderableType] = _Page(report, language).parts()
    else:
        parts = [Styled(terminal.safe(report.answer(list(report.sentences(language)), language)["text"]))]
    for part in (*parts, Styled(credit(report.findings.source, language), "dim")):
        terminal.out.print(part)
    warnings.show(report.findings.at.place)


def _usual_days(city: str, date: str) -> int:
    """A week from the first day, unless the phrase names hours."""
    return 1 if locate(city).when(date, 1).spans[0].hours else _A_WEEK


class _Page:
    def __init__(self, report: WeatherReport, language: Language) -> None:
        self._report, self._found, self._language = report, report.findings, language
        self._words = report.voice(language)
        self._display = self._words.display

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

    def _present(self, now: Step) -> Styled:
        words = self._words
        return Styled.assemble(
            _drawn(f"{now.condition.icon} ") if now.condition else "",
            (words.figure("temperature", _celsius(now)), f"bold {_colour(_celsius(now))}"),
            "  ",
            words.joined([words.condition(now.condition), *words.surroundings(now)]),
        )

    def _table(self) -> Table:
        say, units, today = self._words.say, self._display.symbols, self._found.at.today
        days = [period.figures for _, period in self._found.periods]
        extremes = [each for figures in days for each in (figures.low, figures.high) if each is not None]
        has_hours, as_force = any(each.span.hours for each in self._found.stretches), self._display.gives_wind_as_force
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
        table.add_column(say(units["wind"], "风力" if as_force else units["wind"]), justify="right", no_wrap=True)
        for day, period in self._found.periods:
            figures, values = period.figures, self._display.values(period.figures)
            hours = (
                _drawn(f"\n{self._display.clock(period.start)}–{self._display.clock(period.end)}") if has_hours else ""
            )
            weekday = WEEKDAYS[day.weekday()].say(self._language)[:3]
            table.add_row(
                (f"{weekday} {day:%m-%d}" if day.year == today.year else f"{weekday} {day}") + hours,
                _drawn(
                    f"{figures.condition.icon} {values['condition']}"
                    if figures.condition and "condition" in values
                    else "–"
                ),
                _cell(values, "low", "{:z.0f}°"),
                _bar(figures, min(extremes), max(extremes)),
                _cell(values, "high", "{:z.0f}°"),
                _cell(values, "precip_chance", "{}%"),
                _cell(values, "precip", "{}"),
                _cell(values, "wind_force", say("{}", "{}级")) if as_force else _cell(values, "wind", "{:.0f}"),
            )
        return table

    def _chart(self) -> Iterator[RenderableType]:
        found, display = self._found, self._display
        since = found.stretches[0].to_come().whole.start
        hours = [step for step in found.hours if step.hours == 1 and step.end > since][:_MOST_HOURS]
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
