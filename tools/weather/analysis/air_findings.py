"""The air-quality report."""

from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean
from typing import Any

from tools.runtime.language import Text
from tools.weather.errors import WeatherError
from tools.weather.forecast import HOUR, AirSample
from tools.weather.locate import MOST_DAYS, gap_note, locate
from tools.weather.services import open_meteo
from tools.weather.services.http import ServiceError

SCALE = Text("US AQI (0-500), modelled", "美国 AQI（0-500）模型值，不是中国国标 AQI")
_LEVELS = (
    (50, Text("good", "优")),
    (100, Text("moderate", "良")),
    (150, Text("unhealthy for sensitive groups", "对敏感人群不健康")),
    (200, Text("unhealthy", "不健康")),
    (300, Text("very unhealthy", "非常不健康")),
)
_WORST = Text("hazardous", "危险")
_LEAST_HOURS = 12


def air_report(city: str, date_words: str, count: int) -> dict[str, Any]:
    at = locate(city)
    today = at.now.date()
    first, last = today - timedelta(open_meteo.AIR_PAST_DAYS), today + timedelta(open_meteo.AIR_DAYS - 1)
    asked = at.days(date_words, count, first, last)
    try:
        air = open_meteo.air_quality(at.place, (today - asked[0]).days)
    except ServiceError as error:
        raise WeatherError("weather_unavailable", cause=str(error)) from None
    dated = [(hour.time.astimezone(at.zone).date(), hour) for hour in air.hours if hour.us_aqi is not None]
    by_day = {day: [hour for its_day, hour in dated if its_day == day] for day in asked[:MOST_DAYS]}
    days = {day: hours for day, hours in by_day.items() if len(hours) >= _LEAST_HOURS}
    is_current = air.now and air.now.us_aqi is not None and abs(at.now - air.now.time) < 2 * HOUR
    return at.heading("air", air.source, gap_note(asked, list(days), air.source.name)) | {
        "scale": SCALE._asdict(),
        "now": _figures([air.now]) if air.now and is_current and today in days else None,
        "days": [{"date": day.isoformat(), **_figures(hours)} for day, hours in days.items()],
    }


def _figures(samples: Sequence[AirSample]) -> dict[str, Any]:
    """The highest index, and the mean of each kind of particle."""
    index = round(max(sample.us_aqi or 0 for sample in samples))
    level = next((level for top, level in _LEVELS if index <= top), _WORST)
    figures = {"us_aqi": index, "level": level._asdict()}
    for name in ("pm2_5", "pm10"):
        if known := [value for sample in samples if (value := getattr(sample, name)) is not None]:
            figures[name] = round(fmean(known), 1)
    return figures
