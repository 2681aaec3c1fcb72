"""Warnings from the US National Weather Service."""

from datetime import datetime
from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.weather.forecast import Alert, Alerts, Source
from tools.weather.services.http import Service

SOURCE = Source("US National Weather Service", "https://www.weather.gov/")
COUNTRIES = ("US", "AS", "GU", "MP", "PR", "VI")
_SERVICE = Service("NWS", seconds=7)


def alerts(place: Place) -> Alerts:
    query = {"point": f"{place.latitude:.4f},{place.longitude:.4f}", "status": "actual"}
    return _SERVICE.get(f"{context.current().settings.nws_url}/alerts/active", query, parse)


def parse(body: dict[str, Any]) -> Alerts:
    items = (feature["properties"] for feature in body["features"])
    in_force = (item for item in items if item["status"] == "Actual" and item["messageType"] != "Cancel")
    return Alerts(SOURCE, [_alert(item) for item in in_force])


def _alert(item: dict[str, Any]) -> Alert:
    # `expires` is only when the message lapses, so it never stands in for the hazard's end.
    starts, ends = (time and datetime.fromisoformat(time) for time in (item.get("onset"), item.get("ends")))
    severity = None if item.get("severity") in (None, "Unknown") else item["severity"].lower()
    return Alert(item["event"], severity, item.get("senderName"), starts, ends, item.get("description"))
