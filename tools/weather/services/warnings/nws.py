"""Warnings from the US National Weather Service."""

import re
from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.runtime.language import Language
from tools.weather.alert import Alert, Alerts
from tools.weather.forecast import Source
from tools.weather.services.http import Service

SOURCE = Source("US National Weather Service", "https://www.weather.gov/")
COUNTRIES = ("US", "AS", "GU", "MP", "PR", "VI")
_SERVICE = Service("NWS", seconds=7)
_EVENT_NUMBER = re.compile(r"[A-Z]{4}\.[A-Z]{2}\.[A-Z]\.\d{4}")
"""In a VTEC code. It tells apart two warnings of one name, as for two rivers."""


def alerts(place: Place, language: Language) -> Alerts:
    query = {"point": f"{place.latitude:.4f},{place.longitude:.4f}", "status": "actual"}
    return _SERVICE.get(f"{context.current().settings.nws_url}/alerts/active", query, parse)


def parse(body: dict[str, Any]) -> Alerts:
    messages = [feature["properties"] for feature in body["features"]]
    actual = [item for item in messages if item["status"] == "Actual"]
    withdrawn = frozenset(earlier["identifier"] for item in actual for earlier in item.get("references") or [])
    return Alerts(SOURCE, [_alert(item) for item in actual if item["messageType"] != "Cancel"], withdrawn)


def _alert(item: dict[str, Any]) -> Alert:
    codes = (item.get("parameters") or {}).get("VTEC") or []
    number = _EVENT_NUMBER.search(" ".join(codes))
    return Alert(
        event=item["event"],
        severity=item.get("severity"),
        sender=item.get("senderName"),
        starts=item.get("onset"),
        ends=item.get("ends"),  # `expires` is only when the message lapses.
        text=item.get("description"),
        instruction=item.get("instruction"),
        message_id=item.get("id"),
        issued=item.get("sent"),
        series=f"{item['event']} {number[0]}" if number else None,
    )
