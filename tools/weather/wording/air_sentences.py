"""The air's findings in sentences."""

from collections.abc import Iterator

from tools.runtime.language import Language, Text
from tools.times.period import Span
from tools.weather.analysis.air_figures import AirFigures, amount, grade
from tools.weather.analysis.air_findings import AirFindings, Stretch, irritants
from tools.weather.analysis.air_topics import VERDICTS, AirTopic
from tools.weather.wording.air_words import AMOUNTS, CHINAS_LEVELS, NAMES, US_LEVELS, VERDICT_WORDS
from tools.weather.wording.phrasing import Phrasing

_SUBJECTS = {
    AirTopic.AIR: Text("Air quality", "空气质量"),
    AirTopic.POLLEN: Text("Pollen", "花粉"),
    AirTopic.DUST: Text("Desert dust", "沙尘"),
}
_NO_DATA = {
    AirTopic.POLLEN: Text(
        "There is no pollen data for {place} {time}: it is modelled only for Europe, in season.",
        "{place}{time}没有花粉数据：只有欧洲在花粉季才有。",
    ),
    AirTopic.DUST: Text("There is no dust data for {place} {time}.", "{place}{time}没有沙尘数据。"),
}
_CHINAS_SCALE = Text("modelled on China's scale, not the official figure", "按国标计算的模型值，非官方数据")
_US_SCALE = Text("modelled, on the US scale", "按美国标准计算的模型值")
_MOST_KINDS_NAMED = 3


class AirSentences:
    def __init__(self, found: AirFindings, language: Language) -> None:
        self._found, self._language, self._words = found, language, Phrasing(found.at, language)
        self._say, self._comma = self._words.say, self._words.say(", ", "，")
        self._levels = CHINAS_LEVELS if found.is_on_chinas_scale else US_LEVELS

    def summary(self) -> Iterator[str]:
        """What was asked, and then the advice. A lack of data comes first, so that nothing is taken for the answer."""
        found = self._found
        quantities = [topic for topic in found.topics if topic in _SUBJECTS] or [AirTopic.AIR]
        unsaid = [topic for topic in quantities if found.best_first(found.stretches, topic)]
        for topic in quantities:
            if topic not in unsaid:
                yield self._sentence(*_NO_DATA[topic], time=self._time(found.stretches))

        judged, said = found.to_come, set()
        if compares := AirTopic.BEST_DAY in found.topics and len(found.ranked_days) > 1:
            yield from self._best_and_worst()
            judged = [each for each in judged if each.span.first == found.ranked_days[0].span.first]
            said.add(found.quantity)
        if verdicts := [topic for topic in found.topics if topic in VERDICTS and judged]:
            worst = max(judged, key=lambda each: (found.concern(each.figures), found.index(each.figures)))
            yield self._verdict(verdicts, judged, worst)
            said |= {AirTopic.AIR, *irritants(worst.figures)}
        yield from (self._statement(topic) for topic in unsaid if topic not in said)
        if judged and not compares and (verdicts or AirTopic.AIR in unsaid):
            yield from self._advice(has_verdict=bool(verdicts))

    def line(self, stretch: Stretch) -> str:
        found = self._found
        topics = [AirTopic.AIR] if found.has_index else []
        topics += [each for each in (AirTopic.POLLEN, AirTopic.DUST) if found.best_first([stretch], each)]
        readings = self._say("; ", "；").join(self._reading(topic, stretch, is_named=True) for topic in topics)
        return _capitalised(self._words.span(stretch.span) + self._say(": ", "：") + readings)

    def _verdict(self, topics: list[AirTopic], judged: list[Stretch], worst: Stretch) -> str:
        found = self._found
        verdicts = [VERDICT_WORDS[topic].at(found.concern(worst.figures)).say(self._language) for topic in topics]
        shown = worst.figures if found.when.is_now else worst
        reasons = [self._reading(topic, shown, is_named=True) for topic in (*irritants(worst.figures), AirTopic.AIR)]
        if len(judged) > 1:
            reasons.insert(0, self._say("at worst, {time}", "最差是{time}", time=self._time([worst])))
        return self._sentence(
            "{verdict} in {place} {time}: {reason}{scale}.",
            "{place}{time}{verdict}：{reason}{scale}。",
            verdict=self._say(" and ", "，").join(verdicts),
            time=self._say("now", "现在") if found.when.is_now else self._time(judged),
            reason=self._comma.join(reasons),
            scale=self._scale(AirTopic.AIR),
        )

    def _best_and_worst(self) -> Iterator[str]:
        found, topic = self._found, self._found.quantity
        ranked = found.ranked_days
        best, worst = ranked[0], ranked[-1]
        shared = {"subject": _SUBJECTS[topic].say(self._language), "time": self._time(ranked)}
        shared |= {"reading": self._reading(topic, best), "scale": self._scale(topic)}
        if found.score(best.figures, topic) == found.score(worst.figures, topic):
            yield self._sentence(
                "{subject} in {place} is the same on each day, {time}: {reading}{scale}.",
                "{place}{time}每天的{subject}相同：{reading}{scale}。",
                **shared,
            )
            return
        yield self._sentence(
            "The best day for {what} in {place}, {time}, is {best}: {reading}{scale}.",
            "{place}{time}，{subject}{most}的是{best}：{reading}{scale}。",
            what=shared["subject"].lower(),
            most="最好" if topic is AirTopic.AIR else "最少",
            best=self._day(best),
            **shared,
        )
        yield self._sentence(
            "The worst is {time}: {reading}.",
            "最差的是{time}：{reading}。",
            time=self._day(worst),
            reading=self._reading(topic, worst),
        )

    def _statement(self, topic: AirTopic) -> str:
        found = self._found
        ranked = found.best_first(found.stretches, topic)
        time = self._time(ranked)
        if (now := self._present(topic)) is not None:
            time, reading = self._say("now", "现在"), self._reading(topic, now) + self._particles(topic, now)
        elif len(ranked) == 1:
            reading = self._reading(topic, ranked[0]) + self._particles(topic, ranked[0].figures)
        else:
            reading = self._spread(topic, ranked[0], ranked[-1])
        return self._sentence(
            "{subject} in {place} {time}: {reading}{scale}.",
            "{place}{time}的{subject}：{reading}{scale}。",
            subject=_SUBJECTS[topic].say(self._language),
            time=time,
            reading=reading,
            scale=self._scale(topic),
        )

    def _present(self, topic: AirTopic) -> AirFigures | None:
        """If the present is the answer. For the index it leads all of today, and the advice adds what is to come."""
        found = self._found
        is_today = found.when.spans == (Span(found.at.today, found.at.today),)
        leads = found.when.is_now or (is_today and topic is AirTopic.AIR)
        return found.now if found.now and leads and found.score(found.now, topic) is not None else None

    def _spread(self, topic: AirTopic, best: Stretch, worst: Stretch) -> str:
        found = self._found
        if found.score(best.figures, topic) == found.score(worst.figures, topic):
            return self._reading(topic, worst) + self._say(" throughout", "，没有变化")
        parts = [
            self._say(en, zh, time=self._time([each]), reading=self._reading(topic, each))
            for en, zh, each in (
                ("worst {time}, {reading}", "最差是{time}，{reading}", worst),
                ("best {time}, {reading}", "最好是{time}，{reading}", best),
            )
        ]
        if topic is AirTopic.AIR and len(found.stretches) > 2:
            parts.insert(0, self._say("mean AQI {index}", "平均 AQI {index}", index=self._index(found.mean_index)))
        return self._say("; ", "；").join(parts)

    def _advice(self, *, has_verdict: bool) -> Iterator[str]:
        found = self._found
        worst = found.best_first(found.to_come, AirTopic.AIR)[-1]
        worst_grade = grade(found.index(worst.figures))
        if has_verdict and irritants(worst.figures):
            return  # The index's advice would go against the verdict.
        advice = self._levels[worst_grade].advice.say(self._language)
        now = self._present(AirTopic.AIR)
        stated = now or found.best_first(found.stretches, AirTopic.AIR)[-1].figures
        if not has_verdict and grade(found.index(stated)) != worst_grade:
            time, reading = self._time([worst]), self._reading(AirTopic.AIR, worst)
            yield self._sentence("{time}: {reading}.", "{time}：{reading}。", time=time, reading=reading)
        yield advice

    def _reading(self, topic: AirTopic, of: Stretch | AirFigures, *, is_named: bool = False) -> str:
        """A stretch has its highest figure, and the present has only one."""
        figures = of.figures if isinstance(of, Stretch) else of
        up_to = self._say("up to ", "最高 ") if isinstance(of, Stretch) else ""
        if topic is AirTopic.AIR:
            is_a_days_mean = isinstance(of, Stretch) and of.span.hours is None and self._found.is_on_chinas_scale
            index = self._index(self._found.index(figures))
            return f"AQI {'' if is_a_days_mean else up_to}{index}{self._leading(figures)}"
        name = _SUBJECTS[topic].say(self._language).lower() + self._say(" ", "") if is_named else ""
        if topic is AirTopic.POLLEN:
            return name + self._pollen(figures, up_to)
        level = AMOUNTS[amount("dust", figures.dust or 0)].say(self._language)
        return f"{name}{level}{self._comma}{up_to}{figures.dust} μg/m³"

    def _index(self, index: int) -> str:
        level = self._levels[grade(index)].name.say(self._language)
        return self._say("{index} ({level})", "{index}（{level}）", index=index, level=level)

    def _leading(self, figures: AirFigures) -> str:
        if not (figures.china and figures.china.leading and self._found.is_on_chinas_scale):
            return ""
        names = self._say(" and ", "、").join(NAMES[name].say(self._language) for name in figures.china.leading)
        return self._say(", led by {names}", "，首要污染物为{names}", names=names)

    def _particles(self, topic: AirTopic, figures: AirFigures) -> str:
        if topic is not AirTopic.AIR or not figures.particles:
            return ""
        each = [f"{NAMES[name].en} {round(mean, 1):g}" for name, mean in figures.particles.items()]
        return self._say("; ", "；") + self._comma.join(each) + " μg/m³"

    def _pollen(self, figures: AirFigures, up_to: str) -> str:
        present = [(name, count) for name, count in figures.pollen.items() if count][:_MOST_KINDS_NAMED]
        if not present:
            kinds = self._say(", ", "、").join(NAMES[name].say(self._language) for name in figures.pollen)
            return self._say("none of {kinds}", "没有{kinds}花粉", kinds=kinds)
        counts = [NAMES[name].say(self._language) + self._say(" ", "") + f"{up_to}{count}" for name, count in present]
        level = AMOUNTS[amount(*present[0])].say(self._language)
        return self._comma.join([level, *counts]) + self._say(" grains/m³", " 粒/m³")

    def _scale(self, topic: AirTopic) -> str:
        scale = _CHINAS_SCALE if self._found.is_on_chinas_scale else _US_SCALE
        label = scale if topic is AirTopic.AIR else Text("modelled", "模型值")
        return self._say("; ", "；") + label.say(self._language)

    def _day(self, stretch: Stretch) -> str:
        return self._time([stretch]).removeprefix("for ")

    def _time(self, stretches: list[Stretch]) -> str:
        """The time that these cover."""
        at, days = self._found.at, [each.span for each in stretches]
        rest_of_today = Span(at.today, at.today, (at.now.hour, 24))
        if days == [rest_of_today] and self._found.when.spans[0].hours is None:
            return self._say("for the rest of today", "今天余下时间")
        if len(days) == 1:
            return self._words.span(days[0])
        covered = []
        for asked in self._found.when.spans:
            dates = [day.first for day in days if asked.first <= day.first <= asked.last]
            if dates:
                covered.append(self._words.span(asked._replace(first=min(dates), last=max(dates))))
        return self._say(" and ", "和").join(covered)

    def _sentence(self, en: str, zh: str, **values: str) -> str:
        return _capitalised(self._say(en, zh, place=self._words.place(), **values))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
