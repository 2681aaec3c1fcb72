"""Which service has a country's warnings."""

from collections.abc import Callable
from typing import NamedTuple

from tools.places import Place
from tools.runtime.language import Language
from tools.weather.alert import Alerts
from tools.weather.errors import WeatherError
from tools.weather.services.warnings import bright_sky, eccc, hko, nws, qweather


class WarningService(NamedTuple):
    countries: tuple[str, ...]
    alerts: Callable[[Place, Language], Alerts]
    address_setting: str


_KEYLESS_FIRST = (
    WarningService(nws.COUNTRIES, nws.alerts, "nws_url"),
    WarningService(("CA",), eccc.alerts, "eccc_url"),
    WarningService(("DE",), bright_sky.alerts, "bright_sky_url"),
    WarningService(("HK",), hko.alerts, "hko_url"),
    WarningService(qweather.COUNTRIES, qweather.alerts, "qweather_host"),
)


def service_for(place: Place) -> WarningService:
    for service in _KEYLESS_FIRST:
        if place.country_code in service.countries:
            return service
    raise WeatherError("no_alert_source")
