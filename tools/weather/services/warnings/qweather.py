"""Warnings from QWeather (和风天气), which needs an account."""

import time
from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.runtime.known_secrets import Credential
from tools.runtime.language import Language
from tools.runtime.secrets import Secrets
from tools.runtime.settings import ToolSettings
from tools.weather.alert import Alert, Alerts
from tools.weather.errors import WeatherError
from tools.weather.forecast import Source
from tools.weather.services.http import Service

SOURCE = Source("QWeather", "https://www.qweather.com")
COUNTRIES = (
    *("CN", "HK", "MO", "TW", "ID", "IL", "IN", "KR", "KW", "KZ", "SA", "SG", "TH"),
    *("AT", "BA", "BE", "BG", "BY", "CH", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GB", "GR", "HR", "HU"),
    *("IE", "IS", "IT", "LT", "LU", "LV", "MD", "ME", "MK", "MT", "NL", "NO", "PL", "PT", "RO", "RS", "RU", "SE"),
    *("SI", "SK", "UA", "AR", "BR", "CA", "US", "AU", "NZ", "ZA"),
)
# Repeating a failed request can get an account suspended.
_SERVICE = Service(SOURCE.name, seconds=7, retries=0)
_CLOCK_SLACK, _TOKEN_LIFE = 30, 900
"""Seconds."""


def alerts(place: Place, language: Language) -> Alerts:
    settings = context.current().settings
    if settings.qweather_host and settings.qweather_private_key:
        secret = _token(settings, settings.qweather_private_key.get_secret_value())
        header = {"Authorization": f"Bearer {secret}"}
    elif settings.qweather_host and settings.qweather_key:
        secret = settings.qweather_key.get_secret_value()
        header = {"X-QW-Api-Key": secret}
    else:
        raise WeatherError("alerts_need_key" if place.country_code == "CN" else "no_alert_source")
    url = f"{settings.qweather_host}/weatheralert/v1/current/{place.latitude:.2f}/{place.longitude:.2f}"
    # A token is made for this request, so nothing else knows to hide it.
    secrets = Secrets([Credential("", secret)])
    return _SERVICE.get(url, {"lang": language}, lambda body: parse(secrets.hide(body)), header)


def _token(settings: ToolSettings, private_key: str) -> str:
    if not (settings.qweather_project_id and settings.qweather_credential_id):
        raise WeatherError("alerts_need_ids")
    import jwt  # With cryptography, it is slow to load.

    now = int(time.time())
    claims = {"sub": settings.qweather_project_id, "iat": now - _CLOCK_SLACK, "exp": now + _TOKEN_LIFE}
    if settings.qweather_developer_id:
        claims["iss"] = settings.qweather_developer_id
    pem = f"-----BEGIN PRIVATE KEY-----\n{private_key}\n-----END PRIVATE KEY-----\n"
    return jwt.encode(
        claims, jwt.Key.load(pem, "EdDSA"), "EdDSA", {"kid": settings.qweather_credential_id, "typ": None}
    )


def parse(body: dict[str, Any]) -> Alerts:
    metadata = body["metadata"]
    items = [] if metadata.get("zeroResult") else body["alerts"]
    # Its terms want the attributions shown unchanged.
    source = SOURCE._replace(licence=" ".join(metadata.get("attributions") or []))
    withdrawn = frozenset(earlier for item in items for earlier in item["messageType"].get("supersedes") or [])
    current = [item for item in items if item["messageType"]["code"] != "cancel" and item.get("urgency") != "past"]
    return Alerts(source, list(map(_alert, current)), withdrawn)


def _alert(item: dict[str, Any]) -> Alert:
    kind = (item.get("eventType") or {}).get("name")
    return Alert(
        event=item.get("headline") or item["eventType"]["name"],
        severity=item.get("severity"),
        sender=item.get("senderName"),
        starts=item.get("onsetTime") or item.get("effectiveTime") or None,
        ends=item.get("expireTime") or None,
        text=item.get("description"),
        instruction=item.get("instruction"),
        message_id=item.get("id"),
        issued=item.get("issuedTime") or None,
        series=kind,
    )
