"""The weather tool that every peer gets: a place search and then a one-day forecast, on kept-alive connections."""

import json
import os

import requests
from requests.adapters import HTTPAdapter

_session = requests.Session()
_session.mount("http://", HTTPAdapter(pool_maxsize=200))


def get_weather(city: str) -> str:
    """Today's weather in a city."""
    root = os.environ["WEATHER_AGENT_OPEN_METEO_URL"]
    headers = {"User-Agent": "weather-agent/peer"}  # The stand-in wants one.
    place = _session.get(f"{root}/v1/search", params={"name": city}, headers=headers).json()["results"][0]
    query = {
        "latitude": place["latitude"],
        "longitude": place["longitude"],
        "timezone": "Asia/Shanghai",
        "current": "temperature_2m,relative_humidity_2m,weather_code,wind_speed_10m",
        "daily": "temperature_2m_max,temperature_2m_min,precipitation_sum",
        "forecast_days": 1,
    }
    return json.dumps(_session.get(f"{root}/v1/forecast", params=query, headers=headers).json(), ensure_ascii=False)
