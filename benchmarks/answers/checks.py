"""For each thing that can be asked: does a sentence tell the truth about a period?"""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from statistics import fmean

from benchmarks.answers.cases import Part
from benchmarks.answers.made_up import FOG, SNOW, STORM, Hour
from benchmarks.answers.prose import dates, day_of, has_clock, has_figure, number_after, says
from benchmarks.answers.truth import Period

type Check = Callable[[str, Period, Part], bool]

NORMALS = r"normals|1991|常年"
_RAIN = r"rain|umbrella|\bdry\b|雨|伞"
_NO_RAIN = r"\bno (rain|umbrella)|(stay\w*|is|was) dry (in|all)|not rain in|不下雨|没有下?雨|不会下雨|不用带伞|一直无雨"
_WARMER, _COLDER = r"warmer|hotter|更暖|更热|升温", r"colder|cooler|更冷|降温"
_SAME = r"about as|the same|差不多"
RANKED_AS = {
    "warmest": "warme|hotte|[最更][暖热]",
    "coldest": "colde|coole|[最更]冷",
    "wettest": "wette|雨[最更][多大]",
    "driest": "drie|雨[最更][少小]",
    "windiest": "windie|风[最更]大",
    "best": "best|最适合|最好",
}
MEASURES: dict[str, list[Callable[[Period], float]]] = {
    # Any of its measures may decide a ranking.
    "warmest": [lambda each: max(each.values("temperature")), lambda each: fmean(each.values("temperature"))],
    "coldest": [lambda each: -min(each.values("temperature")), lambda each: -fmean(each.values("temperature"))],
    "wettest": [lambda each: sum(each.values("precipitation"))],
    "driest": [lambda each: -sum(each.values("precipitation"))],
    "windiest": [lambda each: max(each.values("wind"))],
    "best": [lambda each: -sum(_by_day(each).values("precipitation")), lambda each: -sum(each.values("precipitation"))],
}


def winners(ranking: str, candidates: list[Period]) -> list[Period]:
    found = []
    for measure in MEASURES[ranking]:
        most = max(map(measure, candidates))
        found += [each for each in candidates if measure(each) >= most - 0.2]
    return found


def _by_day(period: Period) -> Period:
    return replace(period, start=max(period.start, 9), end=18)


def _verdict(text: str, subject: str, denial: str, *truths: bool) -> bool:
    """Near a boundary there are two truths, and either will do."""
    return says(subject, text) and (not says(denial, text)) in truths


def _event(holds: Callable[[Hour], object], subject: str, denial: str) -> Check:
    return lambda text, period, _: _verdict(text, subject, denial, any(map(holds, period.hours)))


def _is_rainy(hour: Hour) -> bool:
    return hour.precipitation > 0 and hour.code != SNOW


def _rain(text: str, period: Period, part: Part) -> bool:
    is_wet = any(period.values("precipitation"))
    # Where only snow falls, "no rain" and "take an umbrella" are both true.
    return _verdict(text, _RAIN, _NO_RAIN, is_wet, any(map(_is_rainy, period.hours))) and not (
        is_wet and says(r": dry\b|，无雨", text)
    )


def _beyond(field: str, surely_not: float, surely: float, subject: str, denial: str) -> Check:
    def check(text: str, period: Period, _: Part) -> bool:
        most = max(period.values(field))
        return _verdict(text, subject, denial, most > surely_not, most > surely)

    return check


def _limit(text: str, period: Period, part: Part) -> bool:
    assert part.limit is not None
    extremes = period.extremes("temperature")
    truths = [high > part.limit if part.ask == "above" else low < part.limit for low, high in extremes]
    subject = "above|reach|超过|达到" if part.ask == "above" else "below|低于"
    return has_figure(text, "degrees", part.limit) and _verdict(text, subject, r"^no\b|不会", *truths)


def _range(field: str, kind: str, subject: str = "", ends: tuple[int, ...] = (0, 1)) -> Check:
    def check(text: str, period: Period, _: Part) -> bool:
        stated = (all(has_figure(text, kind, each[end]) for end in ends) for each in period.extremes(field))
        return says(subject, text) and any(stated)

    return check


_LOWEST, _HIGHEST = (0,), (1,)
_temperature = _range("temperature", "degrees")


def _total(field: str, metres: float, subject: str, denial: str) -> Check:
    def check(text: str, period: Period, _: Part) -> bool:
        total = sum(period.values(field)) * metres
        is_stated = says(subject, text) and has_figure(text, "metres", total, total / 200)
        return is_stated or (not total and says(denial, text))

    return check


def _rain_changes(text: str, period: Period, part: Part) -> bool:
    """When the first rain of the period starts, or when it stops."""
    if not any(map(_is_rainy, period.hours)):
        return says(_NO_RAIN, text)
    rainy = [_is_rainy(hour) for hour in replace(period, end=period.end + 24).hours]
    start = rainy.index(True)
    if part.ask == "rain_stop":
        return says("stop|until|end|结束|停|持续到", text) and has_clock(text, period.start + rainy.index(False, start))
    return has_clock(text, period.start + start) or (start == 0 and says(r"rain now|现在有雨", text))


def _next_rain(text: str, period: Period, _: Part) -> bool:
    ahead = replace(period, end=24 * 15).hours
    start = next((period.start + number for number, hour in enumerate(ahead) if _is_rainy(hour)), None)
    if start is None:
        return says(_NO_RAIN, text)
    if start == period.start:
        return says(r"is rain now|现在有雨", text)
    return day_of(period.first + timedelta(start // 24)) in dates(text) and has_clock(text, start)


def _pick(text: str, period: Period, part: Part) -> bool:
    best, subject = winners(part.ask, period.days), RANKED_AS[part.ask]
    if says("alike|差不多", text):
        return all(day in best for day in period.days)
    named = dates(re.split(subject, text, maxsplit=1)[-1])
    return says(subject, text) and bool(named) and named[0] in [day_of(each.first) for each in best]


def _change(text: str, period: Period, part: Part) -> bool:
    assert part.against
    days = [period, Period(period.site, part.against, part.against)]
    if day_of(part.against) not in dates(text):
        return False
    subject, other = days if dates(text)[0] == day_of(period.first) else reversed(days)
    changes = [measure(subject) - measure(other) for measure in MEASURES["warmest"]]
    if says(_SAME, text):
        return min(map(abs, changes)) < 1
    if says(_WARMER + "|warmest|最暖", text):
        return max(changes) > 0
    return says(_COLDER + "|coldest|最冷", text) and min(changes) < 0


def _clothes(text: str, period: Period, part: Part) -> bool:
    low, high = period.extremes("temperature")[0]
    if high < 8 and says(r"no (coat|winter)|are fine|short sleeves|不用穿|可以穿夏装|短袖", text):
        return False
    if low > 22 and says(r"need (a coat|winter)|too cool|(warm|heavy) coat|需要穿|厚外套|羽绒服", text):
        return False
    return says("wear|coat|jacket|clothes|layers|sleeves|dress|穿", text) and _temperature(text, period, part)


def _suits(text: str, period: Period, _: Part) -> bool:
    """Taste aside, hours of rain are not good."""
    wet = sum(map(_is_rainy, (period if period.clocks else _by_day(period)).hours))
    is_good = says(r"is good|(?<!不)适合", text)
    return says("good|fair|poor|适合|条件", text) and not (is_good and wet > 1)


def _uv(text: str, period: Period, _: Part) -> bool:
    stated = number_after("UV index|紫外线指数", text) or 0
    return says("UV|sun|紫外线|防晒", text) and any(abs(stated - high) <= 0.5 for _, high in period.extremes("uv"))


def _air(text: str, period: Period, _: Part) -> bool:
    stated = number_after(r"PM2\.5(?= )", text) or 0
    return any(low - 0.5 <= stated <= high + 0.5 for low, high in period.extremes("pm2_5"))


def _usual_warmth(text: str, period: Period, part: Part) -> bool:
    # Normals for a single day are fairly taken from the days around it.
    slack = 0.4 if len(period.days) > 20 else 1.5
    low, high, _ = period.normals()
    # Across a change of the clocks the service's days are an hour off, and a made-up night jumps at midnight.
    return has_figure(text, "degrees", low, 1.5) and has_figure(text, "degrees", high, slack)


def _usual_rain(text: str, period: Period, _: Part) -> bool:
    total = period.normals()[2] / 1000
    return has_figure(text, "metres", total, total / 20)


def _sun(subject: str, hour: float) -> Check:
    """The stand-in's sun keeps the same hours everywhere."""
    return lambda text, *_: says(subject, text) and has_clock(text, hour, slack=0.02)


CHECKS: dict[str, Check] = {
    "rain": _rain,
    "snow": _event(lambda hour: hour.snowfall, "snow|雪", r"\bno snow|not snow|没有下?雪|不下雪"),
    "storm": _event(lambda hour: hour.code == STORM, "storm|雷", r"\bno (thunder)?storm|没有雷"),
    "fog": _event(lambda hour: hour.code == FOG, "fog|雾", r"\bno fog|没有雾"),
    "frost": _event(
        lambda hour: hour.temperature < 0, "frost|below|零下|低于", r"\bno frost|^no,|(不会|没有)(到零下|低于)"
    ),
    "windy": _beyond("wind", 20, 38, "windy|风", "not windy|风不大"),
    "sunscreen": _beyond("uv", 2, 4, "sunscreen|sun protection|防晒", "no sunscreen|不用防晒"),
    "above": _limit,
    "below": _limit,
    "temperature": _temperature,
    "high": _range("temperature", "degrees", ends=_HIGHEST),
    "low": _range("temperature", "degrees", ends=_LOWEST),
    "feels_like": _range("feels_like", "degrees", "feels|体感"),
    "dew_point": _range("dew_point", "degrees", "dew|露点"),
    "humidity": _range("humidity", "percent", "humid|湿度"),
    "pressure": _range("pressure", "pressure"),
    "visibility": _range("visibility", "metres", "visib|能见度", _LOWEST),
    "wind": _range("wind", "speed", ends=_HIGHEST),
    "snow_depth": _range("snow_depth", "metres", "depth|ground|积雪", _HIGHEST),
    "sea": _range("sea", "degrees", r"\bsea\b|water|水温", _HIGHEST),
    "waves": _range("waves", "metres", "wave|浪", _HIGHEST),
    "uv": _uv,
    "air": _air,
    "rain_total": _total("precipitation", 0.001, "rain|precip|雨|降水", _NO_RAIN),
    "snowfall": _total("snowfall", 0.01, "snow|雪", r"\bno snow|not snow|没有下?雪"),
    "rain_start": _rain_changes,
    "rain_stop": _rain_changes,
    "next_rain": _next_rain,
    **dict.fromkeys(MEASURES, _pick),
    "change": _change,
    "clothes": _clothes,
    "suits": _suits,
    "usual_warmth": _usual_warmth,
    "usual_rain": _usual_rain,
    "sunrise": _sun("sunrise|日出", 6.5),
    "sunset": _sun("sunset|日落", 18 + 10 / 60),
}
