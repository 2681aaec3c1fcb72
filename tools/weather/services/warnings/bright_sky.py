"""The German weather service's warnings, as Bright Sky relays them."""

from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.runtime.language import Language
from tools.weather.alert import Alert, Alerts
from tools.weather.forecast import Source
from tools.weather.services.http import Service

SOURCE = Source("Deutscher Wetterdienst via Bright Sky", "https://brightsky.dev/")
_SERVICE = Service("Bright Sky", seconds=7)


def alerts(place: Place, language: Language) -> Alerts:
    query = {"lat": f"{place.latitude:.4f}", "lon": f"{place.longitude:.4f}"}
    return _SERVICE.get(f"{context.current().settings.bright_sky_url}/alerts", query, parse)


def parse(body: dict[str, Any]) -> Alerts:
    return Alerts(SOURCE, [_alert(item) for item in body["alerts"] if item.get("status") != "test"])


def _alert(item: dict[str, Any]) -> Alert:
    def written(name: str) -> Any:
        return item.get(f"{name}_en") or item.get(f"{name}_de")

    return Alert(
        event=written("headline") or written("event"),
        severity=item.get("severity"),
        sender="Deutscher Wetterdienst",
        starts=item.get("onset"),
        ends=item.get("expires"),
        text=written("description"),
        instruction=written("instruction"),
        issued=item.get("effective"),
    )
