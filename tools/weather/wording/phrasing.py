"""Places, days and figures as short phrases."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from tools.runtime.language import Language, Text, has_han
from tools.times.when import WEEKDAYS
from tools.weather.locate import Located
from tools.weather.wording.display import Json

_NEAR_DAYS = {-1: Text("yesterday", "昨天"), 0: Text("today", "今天"), 1: Text("tomorrow", "明天")}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_PHRASES = {
    "condition": Text("{condition}", "{condition}"),
    "temperature": Text("{temperature}{units[temperature]}", "{temperature}{units[temperature]}"),
    "feels_like": Text("feels like {feels_like}{units[temperature]}", "体感 {feels_like}{units[temperature]}"),
    "range": Text("{low} to {high}{units[temperature]}", "{low}～{high}{units[temperature]}"),
    "humidity": Text("humidity {humidity}%", "湿度 {humidity}%"),
    "precip_chance": Text("{precip_chance}% chance of precipitation", "降水概率 {precip_chance}%"),
    "precip": Text("{precip} {units[precip]} of precipitation", "降水量 {precip} {units[precip]}"),
    "wind": Text("wind {direction}{wind} {units[wind]}", "{direction}风{wind_force}级"),
    "strongest_wind": Text("wind up to {wind} {units[wind]}", "最大风力{wind_force}级"),
    "gust": Text("gusts up to {gust} {units[wind]}", "阵风 {gust} {units[wind]}"),
    "uv": Text("UV index up to {uv}", "紫外线指数最高 {uv}"),
    "sun": Text("sunrise {sunrise}, sunset {sunset}", "日出 {sunrise}，日落 {sunset}"),
    "us_aqi": Text("AQI {us_aqi} ({level})", "AQI {us_aqi}（{level}）"),
    "pm2_5": Text("PM2.5 {pm2_5} μg/m³", "PM2.5 {pm2_5} μg/m³"),
    "pm10": Text("PM10 {pm10} μg/m³", "PM10 {pm10} μg/m³"),
}


@dataclass(frozen=True)
class Phrasing:
    at: Located
    language: Language
    symbols: dict[str, str] | None = None
    """Of the units, by quantity."""

    def say(self, en: str, zh: str, **values: object) -> str:
        return Text(en, zh).say(self.language, **values)

    def place(self) -> str:
        name, areas = self.at.place.names.say(self.language), self.at.place.areas(self.language)
        if self.language == "en":
            return ", ".join([name, *areas])
        largest_first = [*reversed(areas), name]
        return ("" if all(map(has_han, largest_first)) else " ").join(largest_first)

    def day(self, day: date) -> str:
        near = _NEAR_DAYS.get((day - self.at.today).days)
        weekday, is_this_year = WEEKDAYS[day.weekday()].say(self.language), day.year == self.at.today.year
        if self.language == "zh":
            year = "" if is_this_year else f"{day.year}年"
            written = f"{year}{day.month}月{day.day}日"
            return f"{near.zh}（{written} {weekday}）" if near else f"{written}（{weekday}）"
        year = "" if is_this_year else f" {day.year}"
        written = f"{weekday} {day.day} {_MONTHS[day.month - 1]}{year}"
        return f"{near.en} ({written})" if near else written

    def figures(self, values: Json, *names: str) -> str:
        """The named phrases, but for any whose figure is missing."""
        direction = values["wind_from"] + self.say(" ", "") if "wind_from" in values else ""
        values = values | {"units": self.symbols, "direction": direction}
        if "high" in values and values["high"] == values.get("low"):
            values["temperature"] = values["high"]
            names = tuple("temperature" if name == "range" else name for name in names)
        phrases = []
        for name in names:
            with suppress(KeyError):
                phrases.append(_PHRASES[name].say(self.language, **values))
        return self.say(", ", "，").join(phrases)

    def sentence(self, *clauses: str) -> str:
        """The clauses that are not empty, each introducing the next."""
        text = self.say(": ", "：").join(filter(None, clauses))
        return text[:1].upper() + text[1:] + self.say(".", "。")
