"""Rain and snow: whether, how much, and the dry windows."""

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.spells import spells
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import Wetness
from tools.weather.wording.summary.statement import Statement, no_figure, tensed
from tools.weather.wording.voice import Voice

_PRECIPITATION, _SNOWFALL = Text("precipitation", "降水"), Text("snowfall", "降雪量")
_RAIN = {
    Wetness.DRY: Text("no rain is expected", "预计不下雨"),
    Wetness.PERHAPS: Text("rain is possible", "可能有雨"),
    Wetness.WET: Text("rain is expected", "预计有雨"),
}
_PAST_RAIN = {Wetness.DRY: Text("it stayed dry", "没有下雨"), Wetness.WET: Text("it rained", "下过雨")}
_SNOW_INSTEAD = (
    Text("snow, not rain, is expected", "预计下雪，不是雨"),
    Text("it snowed, with no rain", "下的是雪，不是雨"),
)
_UMBRELLA = {
    Wetness.DRY: Text("no umbrella is needed", "不用带伞"),
    Wetness.PERHAPS: Text("take an umbrella just in case", "最好带把伞"),
    Wetness.WET: Text("take an umbrella", "要带伞"),
}
_MOST_DAYS_WITH_THEIR_HOURS = 16


def rain(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    if not (wetness := verdicts.wetness(stretch)):
        return no_figure(voice, _PRECIPITATION, stretch)
    if wetness is not Wetness.DRY and verdicts.falls_as_snow(stretch.whole):
        verdict = tensed(voice, stretch, *_SNOW_INSTEAD)
    else:
        verdict = (_PAST_RAIN if stretch.is_past else _RAIN)[wetness].say(voice.language)
    evidence = account(voice, stretch)
    if stretch.is_one_day:  # The verdict has said that it is rain.
        wet = spells(stretch, verdicts.is_wet)
        is_throughout = wet == [(stretch.whole.start, stretch.whole.end)] and bool(stretch.span.hours)
        evidence[0] = "" if is_throughout else voice.spells(wet, stretch)
    return Statement(verdict, evidence, stretch)


def umbrella(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    if stretch.is_past or not (wetness := verdicts.wetness(stretch)):
        return rain(voice, stretch)
    return Statement(_UMBRELLA[wetness].say(voice.language), account(voice, stretch), stretch)


def rain_amount(voice: Voice, stretch: Stretch) -> Statement:
    if (total := stretch.whole.figures.precip) is None:
        return no_figure(voice, _PRECIPITATION, stretch)
    if not total and verdicts.wetness(stretch) is Wetness.DRY:
        verdict = tensed(voice, stretch, _RAIN[Wetness.DRY], _PAST_RAIN[Wetness.DRY])
        return Statement(verdict, [voice.figure("precip", 0), _likelihood(voice, stretch)], stretch)
    is_rain = not any(each.is_snow for each in stretch.whole.conditions)
    kind = voice.say("rain", "降雨量") if is_rain else voice.say("precipitation, snow included,", "降水量（含雪）")
    amount, times = voice.figure("precip", total), when_it_falls(voice, stretch)
    to_come = 0 if stretch.is_past else stretch.to_come().whole.figures.precip or 0
    if total and not to_come:
        return Statement(voice.say(f"{amount} of {kind} fell", f"{kind}共 {amount}"), [times], stretch)
    fallen = (
        voice.labelled("{} of it so far", "其中已下 {}", "precip", total - to_come) if total - to_come >= 0.1 else ""
    )
    evidence = [times, fallen, _likelihood(voice, stretch) if stretch.is_one_day else ""]
    return Statement(voice.say(f"{amount} of {kind} is expected", f"预计{kind} {amount}"), evidence, stretch)


def dry_windows(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    wetness, evidence = verdicts.wetness(stretch), account(voice, stretch)
    if wetness is Wetness.DRY:
        verdict = tensed(voice, stretch, Text("it stays dry", "一直无雨"), Text("it stayed dry", "一直无雨"))
        return Statement(verdict, evidence, stretch)
    if not (wetness and spells(stretch, verdicts.is_wet)):
        return rain(voice, stretch)
    if stretch.is_one_day:
        dry = voice.spells(spells(stretch, verdicts.is_dry), stretch)
    else:
        dry = voice.days([day for day in stretch.each_day() if verdicts.wetness(day) is Wetness.DRY and not day.part])
        dry = dry and voice.say(f"on {dry}", f"，其中{dry}")
    if not dry:
        return rain(voice, stretch)
    verdict = tensed(
        voice, stretch, Text("it is dry {dry}", "{dry}无雨"), Text("it was dry {dry}", "{dry}无雨"), dry=dry
    )
    return Statement(verdict, evidence, stretch)


def snow(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    period = stretch.whole
    if period.figures.snowfall is None and not period.conditions:
        return no_figure(voice, _SNOWFALL, stretch)
    if not (period.figures.snowfall or any(each.is_snow for each in period.conditions)):
        verdict = tensed(voice, stretch, Text("no snow is expected", "预计没有雪"), Text("it did not snow", "没有下雪"))
        is_wet = verdicts.wetness(stretch) is Wetness.WET
        return Statement(
            verdict, [when_it_falls(voice, stretch) if is_wet else "", voice.temperatures(period)], stretch
        )
    verdict = tensed(voice, stretch, Text("snow is expected", "预计有雪"), Text("it snowed", "下过雪"))
    amount = voice.labelled("{} of new snow", "新增降雪 {}", "snowfall", period.figures.snowfall)
    return Statement(verdict, [amount, voice.spells(spells(stretch, verdicts.is_snowy), stretch)], stretch)


def snow_amount(voice: Voice, stretch: Stretch) -> Statement:
    if (total := stretch.whole.figures.snowfall) is None:
        return no_figure(voice, _SNOWFALL, stretch)
    coming, past = (
        Text("{total} of snow is expected", "预计降雪 {total}"),
        Text("{total} of snow fell", "共降雪 {total}"),
    )
    depths = stretch.whole.readings("snow_depth")
    evidence = [
        voice.spells(spells(stretch, verdicts.is_snowy), stretch),
        voice.labelled("up to {} on the ground", "积雪最深 {}", "snow_depth", max(depths)[0]) if depths else "",
    ]
    return Statement(tensed(voice, stretch, coming, past, total=voice.figure("snowfall", total)), evidence, stretch)


def account(voice: Voice, stretch: Stretch) -> list[str]:
    """When it falls, how much, and how likely that is."""
    figures = stretch.whole.figures
    amount = voice.labelled("{} in all", "共 {}", "precip", figures.precip or None)
    return [
        when_it_falls(voice, stretch),
        amount,
        _likelihood(voice, stretch) if stretch.is_one_day or not amount else "",
    ]


def _likelihood(voice: Voice, stretch: Stretch) -> str:
    chance = None if stretch.is_past else stretch.whole.figures.precip_chance
    return voice.labelled("{} chance of precipitation", "降水概率 {}", "precip_chance", chance)


def when_it_falls(voice: Voice, stretch: Stretch) -> str:
    is_snow = verdicts.falls_as_snow(stretch.whole)
    kind, wet = voice.say("snow", "雪") if is_snow else voice.say("rain", "雨"), spells(stretch, verdicts.is_wet)
    if stretch.is_one_day:
        hours = voice.spells(wet, stretch)
        return hours and voice.say(f"{kind} {hours}", f"{hours} 有{kind}")
    days = [day for day in stretch.each_day() if (verdicts.wetness(day) or Wetness.DRY) > Wetness.DRY]
    if not days:
        return ""
    count = voice.say(
        f"{kind} on {len(days)} of {len(stretch.periods)} days", f"{len(stretch.periods)} 天中有 {len(days)} 天下{kind}"
    )
    if len(stretch.periods) > _MOST_DAYS_WITH_THEIR_HOURS:
        return count
    which = (
        voice.spells(wet, stretch)
        if [voice.day_of(each.start) for each in wet] == [day.day for day in days[:2]] and len(days) <= 2
        else voice.days(days)
    )
    return voice.say(f"{count} ({which})", f"{count}，在{which}")
