"""Warnings from Environment and Climate Change Canada."""

from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.runtime.language import Language
from tools.weather.alert import Alert, Alerts
from tools.weather.forecast import Source
from tools.weather.services.http import Service

SOURCE = Source("Environment and Climate Change Canada", "https://weather.gc.ca/", "Open Government Licence - Canada")
_SERVICE = Service("ECCC", seconds=7)
_SEVERITY_OF = {"yellow": "moderate", "orange": "severe", "red": "extreme"}


def alerts(place: Place, language: Language) -> Alerts:
    point = f"{place.longitude:.4f},{place.latitude:.4f}"
    url = f"{context.current().settings.eccc_url}/collections/weather-alerts/items"
    return _SERVICE.get(url, {"f": "json", "bbox": f"{point},{point}"}, parse)


def parse(body: dict[str, Any]) -> Alerts:
    items = (feature["properties"] for feature in body["features"])
    return Alerts(SOURCE, [_alert(item) for item in items if item.get("status_en") != "ended"])


def _alert(item: dict[str, Any]) -> Alert:
    """What to do is part of the text."""
    return Alert(
        event=item["alert_name_en"],
        severity=_SEVERITY_OF.get((item.get("risk_colour_en") or "").lower()),
        sender=SOURCE.name,
        starts=item.get("validity_datetime"),
        ends=item.get("event_end_datetime"),  # `expiration_datetime` is only when the message lapses.
        text=item.get("alert_text_en"),
        issued=item.get("publication_datetime"),
    )
