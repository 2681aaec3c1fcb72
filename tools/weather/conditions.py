"""The kinds of weather, with their usual words."""

from enum import Enum

from tools.runtime.language import Text


class Condition(Enum):
    """Mildest first."""

    CLEAR = ("clear", "晴", "🌞")
    MOSTLY_CLEAR = ("mostly clear", "晴间多云", "🌞")
    PARTLY_CLOUDY = ("partly cloudy", "多云", "⛅")
    OVERCAST = ("overcast", "阴", "⚪")
    UNKNOWN = ("unknown", "未知", "❔")  # A code that we do not know. It is never shown, and never taken for clear.
    FOG = ("fog", "雾", "🌁")
    FREEZING_FOG = ("freezing fog", "冻雾", "🌁")
    DRIZZLE = ("drizzle", "毛毛雨", "💧")
    LIGHT_RAIN = ("light rain", "小雨", "☔")
    SHOWERS = ("rain showers", "阵雨", "☔")
    RAIN = ("moderate rain", "中雨", "☔")
    SLEET = ("sleet", "雨夹雪", "⛄")
    SNOW_GRAINS = ("snow grains", "米雪", "⛄")
    LIGHT_SNOW = ("light snow", "小雪", "⛄")
    SNOW_SHOWERS = ("snow showers", "阵雪", "⛄")
    SNOW = ("moderate snow", "中雪", "⛄")
    FREEZING_DRIZZLE = ("freezing drizzle", "冻毛毛雨", "🧊")
    HEAVY_RAIN = ("heavy rain", "大雨", "☔")
    VIOLENT_SHOWERS = ("violent rain showers", "强阵雨", "☔")
    RAINSTORM = ("rainstorm", "暴雨", "☔")
    FREEZING_RAIN = ("freezing rain", "冻雨", "🧊")
    HEAVY_SNOW = ("heavy snow", "大雪", "⛄")
    THUNDERSTORM = ("thunderstorm", "雷雨", "⚡")
    SEVERE_THUNDERSTORM = ("severe thunderstorm", "强雷雨", "⚡")

    def __init__(self, en: str, zh: str, icon: str) -> None:
        self.words, self.icon = Text(en, zh), icon
        self.severity = len(type(self).__members__)

    @property
    def is_wet(self) -> bool:
        return self.severity >= Condition.DRIZZLE.severity

    @property
    def is_hazard(self) -> bool:
        return self.severity >= Condition.FREEZING_DRIZZLE.severity

    @property
    def is_snow(self) -> bool:
        return self in _SNOWS

    @property
    def is_storm(self) -> bool:
        return self in _STORMS

    @property
    def is_fog(self) -> bool:
        return self in (Condition.FOG, Condition.FREEZING_FOG)


SKIES = (Condition.CLEAR, Condition.MOSTLY_CLEAR, Condition.PARTLY_CLOUDY, Condition.OVERCAST)
_STORMS = (Condition.VIOLENT_SHOWERS, Condition.RAINSTORM, Condition.THUNDERSTORM, Condition.SEVERE_THUNDERSTORM)
_SNOWS = (
    Condition.SLEET,
    Condition.SNOW_GRAINS,
    Condition.LIGHT_SNOW,
    Condition.SNOW_SHOWERS,
    Condition.SNOW,
    Condition.HEAVY_SNOW,
)
