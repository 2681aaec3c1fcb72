"""Warnings for China, from QWeather (和风天气)."""

from datetime import datetime
from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.runtime.language import Language
from tools.weather.errors import WeatherError
from tools.weather.forecast import Alert, Alerts, Source
from tools.weather.services.http import Service

SOURCE = Source("QWeather", "https://www.qweather.com")
COUNTRIES = ("CN",)
# Repeating a failed request can get an account suspended.
_SERVICE = Service(SOURCE.name, seconds=7, retries=0)


def alerts(place: Place, language: Language) -> Alerts:
    settings = context.current().settings
    if not (settings.qweather_host and settings.qweather_key):
        raise WeatherError("alerts_need_key")
    url = f"{settings.qweather_host}/weatheralert/v1/current/{place.latitude:.2f}/{place.longitude:.2f}"
    key = {"X-QW-Api-Key": settings.qweather_key.get_secret_value()}
    return _SERVICE.get(url, {"lang": language}, parse, key)


def parse(body: dict[str, Any]) -> Alerts:
    metadata = body["metadata"]
    items = [] if metadata.get("zeroResult") else body["alerts"]
    # Its terms want the attributions shown unchanged.
    source = SOURCE._replace(licence=" ".join(metadata.get("attributions") or []))
    return Alerts(source, [_alert(item) for item in items if item["messageType"]["code"] != "cancel"])


def _alert(item: dict[str, Any]) -> Alert:
    times = (item.get("onsetTime") or item.get("effectiveTime"), item.get("expireTime"))
    starts, ends = (time and datetime.fromisoformat(time) for time in times)
    event = item.get("headline") or item["eventType"]["name"]
    return Alert(event, item.get("severity"), item.get("senderName"), starts, ends, item.get("description"))
