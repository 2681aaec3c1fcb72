"""Figures as short phrases. A phrase whose figure is missing comes out empty."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from tools.runtime.language import Language, Text, has_han
from tools.times.when import WEEKDAYS
from tools.weather.conditions import BY_NAME
from tools.weather.units import COMPASS

Json = dict[str, Any]

_NEAR_DAYS = {-1: Text("yesterday", "昨天"), 0: Text("today", "今天"), 1: Text("tomorrow", "明天")}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_PHRASES = {
    "condition": Text("{condition}", "{condition}"),
    "temperature": Text("{temperature}{degrees}", "{temperature}{degrees}"),
    "feels_like": Text("feels like {feels_like}{degrees}", "体感 {feels_like}{degrees}"),
    "range": Text("{low} to {high}{degrees}", "{low}～{high}{degrees}"),
    "humidity": Text("humidity {humidity}%", "湿度 {humidity}%"),
    "precip_chance": Text("{precip_chance}% chance of precipitation", "降水概率 {precip_chance}%"),
    "precip": Text("{precip} {depth} of precipitation", "降水量 {precip} {depth}"),
    "wind": Text("wind {wind_from}{wind} {speed}", "{wind_from}风{wind_force}级"),
    "strongest_wind": Text("wind up to {wind} {speed}", "最大风力{wind_force}级"),
    "gust": Text("gusts up to {gust} {speed}", "阵风 {gust} {speed}"),
    "uv": Text("UV index up to {uv}", "紫外线指数最高 {uv}"),
    "sun": Text("sunrise {sunrise}, sunset {sunset}", "日出 {sunrise}，日落 {sunset}"),
    "us_aqi": Text("AQI {us_aqi} ({level})", "AQI {us_aqi}（{level}）"),
    "pm2_5": Text("PM2.5 {pm2_5} μg/m³", "PM2.5 {pm2_5} μg/m³"),
    "pm10": Text("PM10 {pm10} μg/m³", "PM10 {pm10} μg/m³"),
}


@dataclass(frozen=True)
class Phrasing:
    report: Json
    language: Language

    @property
    def now(self) -> datetime:
        return datetime.fromisoformat(self.report["local_time"])

    def say(self, en: str, zh: str, **values: object) -> str:
        return Text(en, zh).say(self.language, **values)

    def place(self) -> str:
        name, *areas = self.report["place"][self.language]
        if self.language == "en":
            return ", ".join([name, *areas])
        return ("" if all(map(has_han, (name, *areas))) else " ").join([*reversed(areas), name])

    def day(self, iso_date: str) -> str:
        day, today = date.fromisoformat(iso_date), self.now.date()
        near = _NEAR_DAYS.get((day - today).days)
        weekday = WEEKDAYS[day.weekday()].say(self.language)
        if self.language == "zh":
            written = f"{'' if day.year == today.year else f'{day.year}年'}{day.month}月{day.day}日"
            return f"{near.zh}（{written} {weekday}）" if near else f"{written}（{weekday}）"
        written = f"{weekday} {day.day} {_MONTHS[day.month - 1]}{'' if day.year == today.year else f' {day.year}'}"
        return f"{near.en} ({written})" if near else written

    def figures(self, figures: Json, *names: str) -> str:
        units, direction = self.report.get("units", {}), figures.get("wind_from")
        values = figures | {
            "degrees": units.get("temperature"),
            "speed": units.get("wind"),
            "depth": units.get("precip"),
            "wind_from": self.say(f"{direction} ", COMPASS[direction]) if direction else "",
        }
        if "condition" in figures:
            values["condition"] = BY_NAME[figures["condition"]].words.say(self.language)
        if "level" in figures:
            values["level"] = figures["level"][self.language]
        if "high" in figures and figures["high"] == figures.get("low"):
            values["temperature"] = figures["high"]
            names = tuple("temperature" if name == "range" else name for name in names)
        phrases = []
        for name in names:
            try:
                phrases.append(_PHRASES[name].say(self.language, **values))
            except KeyError:
                continue
        return self.say(", ", "，").join(phrases)

    def sentence(self, *clauses: str) -> str:
        """The clauses that are not empty, each introducing the next."""
        text = self.say(": ", "：").join(filter(None, clauses))
        return text[:1].upper() + text[1:] + self.say(".", "。")
