"""Why a weather tool has no answer, in words for the model and for the user."""

from tools.runtime.debug import INTERNAL_ERROR
from tools.runtime.language import Language, Text

MESSAGES = {
    "unknown_place": Text(
        'No such place as "{city}" was found. Check the spelling, or try the nearest city or "lat,lon".',
        "找不到“{city}”这个地点。请检查写法，或改用附近的城市或“纬度,经度”。",
    ),
    "bad_date": Text(
        'Cannot read the date "{date}". Try tomorrow, "friday 9am to 6pm" or YYYY-MM-DD, for up to a year.',
        "看不懂日期“{date}”。可以说明天、周五9点到18点或 YYYY-MM-DD，最长一年。",
    ),
    "out_of_range": Text(
        "{date} is out of range: there is data from {first} to {last}.",
        "{date} 超出了可查范围：只有 {first} 至 {last} 的数据。",
    ),
    "no_data": Text("{service} has no data for {date} at this place.", "{service} 没有该地 {date} 的数据。"),
    "no_alert_source": Text(
        "There is no source of official warnings for this place, so whether any are in force is unknown."
        " Check with the local weather service.",
        "该地没有可用的官方预警来源，无法得知是否有预警。请查看当地气象部门的发布。",
    ),
    "alerts_need_key": Text(
        "Whether any warnings are in force is unknown: for China they come from QWeather, which needs"
        " WEATHER_AGENT_QWEATHER_HOST, and WEATHER_AGENT_QWEATHER_PRIVATE_KEY or WEATHER_AGENT_QWEATHER_KEY.",
        "无法得知是否有预警：中国的预警来自和风天气，需要设置 WEATHER_AGENT_QWEATHER_HOST，以及"
        " WEATHER_AGENT_QWEATHER_PRIVATE_KEY 或 WEATHER_AGENT_QWEATHER_KEY。",
    ),
    "alerts_need_ids": Text(
        "Whether any warnings are in force is unknown: QWeather's private key also needs"
        " WEATHER_AGENT_QWEATHER_PROJECT_ID and WEATHER_AGENT_QWEATHER_CREDENTIAL_ID.",
        "无法得知是否有预警：使用和风天气的私钥还需要设置 WEATHER_AGENT_QWEATHER_PROJECT_ID 和"
        " WEATHER_AGENT_QWEATHER_CREDENTIAL_ID。",
    ),
    "no_pollen_data": Text(
        'There is no pollen data for "{city}" at that time. It is modelled only for Europe, in season, 4 days ahead.',
        "没有“{city}”在该时段的花粉数据。只有欧洲在花粉季才有，最多预报 4 天。",
    ),
    "no_usual_air": Text(
        "There are no figures for what the air is usually like. There is data from {first} to {last}.",
        "没有空气状况的常年数据，只有 {first} 至 {last} 的数据。",
    ),
    "weather_unavailable": Text(
        "The weather service is unreachable ({cause}). Check the network, or try again later.",
        "无法连接天气服务（{cause}）。请检查网络，或稍后再试。",
    ),
    "geocoding_unavailable": Text(
        '"{city}" is not in the offline list, and the place search is unreachable ({cause}).'
        " Check the spelling and the network.",
        "离线地名库里没有“{city}”，在线地名搜索又无法连接（{cause}）。请检查写法和网络。",
    ),
    "alerts_unavailable": Text(
        "The warning service is unreachable ({cause}), so whether any warnings are in force is unknown.",
        "无法连接预警服务（{cause}），无法得知是否有预警。",
    ),
    "internal_error": INTERNAL_ERROR,
}
FAILURES = frozenset({"weather_unavailable", "geocoding_unavailable", "alerts_unavailable", "internal_error"})
"""These are no answer at all. Any other error is one: there is no such place, or no data for that day."""


class WeatherError(Exception):
    def __init__(self, code: str, **details: str) -> None:
        self.code, self.details = code, details
        super().__init__(self.message("en"))

    def message(self, language: Language) -> str:
        return MESSAGES[self.code].say(language, **self.details)


class AmbiguousPlaceError(Exception):
    def __init__(self, candidates: list[Text]) -> None:
        super().__init__("; ".join(candidate.en for candidate in candidates))
        self.candidates = candidates
