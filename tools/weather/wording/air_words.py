"""The names of the air's levels and contents, and the advice for each level."""

from typing import NamedTuple

from tools.runtime.language import Text
from tools.weather.analysis.air_topics import AirTopic


class Level(NamedTuple):
    name: Text
    advice: Text


_FINE = Text("Everyone can be outdoors as usual.", "各类人群可正常户外活动。")
_NEARLY_FINE = Text("Only unusually sensitive people need do less outdoors.", "仅极少数特别敏感的人需要减少户外活动。")
_SENSITIVE_DO_LESS = Text(
    "Children, older people and those with heart or lung disease should cut down on hard outdoor exercise.",
    "儿童、老人和心肺疾病患者应减少长时间、高强度的户外锻炼。",
)
_ALL_DO_LESS = Text(
    "Everyone should cut down on outdoor exertion; children, older people and those with heart or lung disease"
    " should avoid it.",
    "儿童、老人和心肺疾病患者应避免长时间、高强度的户外锻炼，其他人也应减少户外运动。",
)
_SENSITIVE_STAY_IN = Text(
    "Children, older people and those with heart or lung disease should stay indoors, and others should avoid"
    " hard outdoor exercise.",
    "儿童、老人和心肺疾病患者应留在室内，其他人应避免剧烈的户外运动。",
)
_ALL_STAY_IN = Text(
    "Everyone should avoid outdoor activity; children, older people and the ill should stay indoors and rest.",
    "所有人都应避免户外活动，儿童、老人和病人应留在室内休息。",
)
US_LEVELS = (
    Level(Text("good", "优"), _FINE),
    Level(Text("moderate", "良"), _NEARLY_FINE),
    Level(Text("unhealthy for sensitive groups", "对敏感人群不健康"), _SENSITIVE_DO_LESS),
    Level(Text("unhealthy", "不健康"), _ALL_DO_LESS),
    Level(Text("very unhealthy", "非常不健康"), _SENSITIVE_STAY_IN),
    Level(Text("hazardous", "危险"), _ALL_STAY_IN),
)
CHINAS_LEVELS = (
    Level(Text("excellent", "优"), _FINE),
    Level(Text("good", "良"), _NEARLY_FINE),
    Level(Text("lightly polluted", "轻度污染"), _SENSITIVE_DO_LESS),
    Level(Text("moderately polluted", "中度污染"), _ALL_DO_LESS),
    Level(Text("heavily polluted", "重度污染"), _SENSITIVE_STAY_IN),
    Level(Text("severely polluted", "严重污染"), _ALL_STAY_IN),
)
AMOUNTS = (Text("low", "较少"), Text("moderate", "中等"), Text("high", "较多"))
NAMES = {
    "pm2_5": Text("PM2.5", "PM2.5"),
    "pm10": Text("PM10", "PM10"),
    "sulphur_dioxide": Text("sulphur dioxide", "二氧化硫"),
    "nitrogen_dioxide": Text("nitrogen dioxide", "二氧化氮"),
    "carbon_monoxide": Text("carbon monoxide", "一氧化碳"),
    "ozone": Text("ozone", "臭氧"),
    "alder_pollen": Text("alder", "桤木"),
    "birch_pollen": Text("birch", "桦树"),
    "grass_pollen": Text("grass", "禾草"),
    "mugwort_pollen": Text("mugwort", "蒿草"),
    "olive_pollen": Text("olive", "油橄榄"),
    "ragweed_pollen": Text("ragweed", "豚草"),
}


class Verdicts(NamedTuple):
    for_clean_air: Text
    for_middling_air: Text
    for_bad_air: Text

    def at(self, grade: int) -> Text:
        return self.for_clean_air if grade < 2 else self.for_middling_air if grade == 2 else self.for_bad_air


VERDICT_WORDS = {
    AirTopic.MASK: Verdicts(
        Text("no mask is needed", "不用戴口罩"),
        Text("sensitive people should wear a mask", "敏感人群建议戴口罩"),
        Text("wear an N95 mask outdoors", "外出要戴 N95 口罩"),
    ),
    AirTopic.EXERCISE: Verdicts(
        Text("outdoor exercise is fine", "空气适合户外运动"),
        Text("sensitive people should keep outdoor exercise light", "敏感人群应减少户外运动"),
        Text("avoid outdoor exercise", "不适合户外运动"),
    ),
    AirTopic.WINDOWS: Verdicts(
        Text("you can open the windows", "可以开窗通风"),
        Text("open the windows only briefly", "只宜短时间开窗"),
        Text("keep the windows closed", "不宜开窗"),
    ),
}
