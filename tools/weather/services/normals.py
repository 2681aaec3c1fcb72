"""The 1991-2020 normals. They cost at least 30 calls to work out and never change, so each month's are kept on disk."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta
from hashlib import sha256
from pathlib import Path
from statistics import fmean

from pydantic import TypeAdapter, ValidationError

from tools.places import Place
from tools.runtime import context
from tools.weather.forecast import Figures, NormalDay
from tools.weather.services import open_meteo, open_meteo_replies

SOURCE = open_meteo_replies.SOURCE._replace(name="ERA5 via Open-Meteo.com")
YEARS = range(1991, 2021)
_WET_MM = 1

type Month = dict[int, NormalDay]
"""By the day of the month."""


def normals(place: Place, months: Collection[int], *, snow: bool) -> dict[int, Month]:
    known = {month: kept for month in months if (kept := _read(_file(place, month), snow=snow))}
    if missing := sorted(set(months) - known.keys()):
        days = open_meteo.days_of_many_years(place, _ranges(missing), snow=snow)
        for month in missing:
            if averaged := _averaged(days, month):
                known[month] = averaged
                _write(_file(place, month), averaged)
    return known


def _ranges(months: list[int]) -> list[tuple[date, date]]:
    """Those months of every year, with neighbours joined."""
    ranges: list[tuple[date, date]] = []
    for year in YEARS:
        for month in months:
            first, last = date(year, month, 1), date(year, month, monthrange(year, month)[1])
            if ranges and ranges[-1][1] + timedelta(1) == first:
                first = ranges.pop()[0]
            ranges.append((first, last))
    return ranges


def _averaged(days: dict[date, Figures], month: int) -> Month:
    samples: dict[int, list[NormalDay]] = defaultdict(list)
    for day, each in days.items():
        is_wanted = day.month == month and day.year in YEARS
        if is_wanted and each.high is not None and each.low is not None and each.precip is not None:
            samples[day.day].append(NormalDay(each.high, each.low, each.precip, each.precip >= _WET_MM, each.snowfall))
    return {day: mean_of(years) for day, years in samples.items()}


def mean_of(days: Collection[NormalDay]) -> NormalDay:
    high, low, precip, wet_share, snowfall = zip(*days, strict=True)
    snow = None if None in snowfall else fmean(snowfall)
    return NormalDay(fmean(high), fmean(low), fmean(precip), fmean(wet_share), snow)


def _file(place: Place, month: int) -> Path:
    settings = context.current().settings
    # With the server's address, so that a test server's figures never outlive it.
    key = f"{settings.open_meteo_url} {place.latitude} {place.longitude} {place.elevation} {month}"
    return settings.data_dir / "normals" / f"{sha256(key.encode()).hexdigest()[:24]}.json"


def _read(file: Path, *, snow: bool) -> Month | None:
    try:
        month = TypeAdapter(dict[int, NormalDay]).validate_json(file.read_bytes())
    except OSError, ValidationError:
        return None
    return None if snow and any(day.snowfall is None for day in month.values()) else month


def _write(file: Path, month: Month) -> None:
    with suppress(OSError):  # They can be fetched again.
        file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(TypeAdapter(dict[int, NormalDay]).dump_json(month))
