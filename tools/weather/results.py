"""What a weather tool returns: JSON for the model, and an artifact for UIs. A failure takes the same form."""

from collections.abc import Callable
from typing import Any

from tools.runtime import context, debug
from tools.runtime.context import Brief
from tools.runtime.language import Language, Text, has_han
from tools.weather.errors import AmbiguousPlaceError, WeatherError
from tools.weather.wording.display import Json
from tools.weather.wording.report import Answer, Report, compact

Result = tuple[str, Json]

_WHICH_ONE = Text("Several places have that name. Which one do you mean?", "有几个地方叫这个名字，你指的是哪一个？")


def language_for(city: str) -> Language:
    return "zh" if has_han(city) else "en"


def result_for(city: str, make_report: Callable[[Brief], Report[Any]]) -> Result:
    language = language_for(city)
    brief = context.current().brief() or Brief(language)
    try:
        report = make_report(brief)
        sentences = list(report.sentences(brief.language))
        answer = {"answer": report.answer(sentences, brief.language)} if brief.wants_an_answer else {}
        return compact(report.for_model(sentences, language)), report.artifact(sentences) | answer
    except AmbiguousPlaceError as ambiguous:
        return _candidates(ambiguous.candidates, language, brief)
    except WeatherError as error:
        return _error(error, language, brief)
    except TimeoutError:
        raise  # The call's own time limit.
    except Exception as bug:
        debug.report_bug(bug)
        return _error(WeatherError("internal_error"), language, brief)


def is_error(artifact: Any) -> bool:
    return isinstance(artifact, dict) and artifact.get("kind") == "error"


def _candidates(candidates: list[Text], language: Language, brief: Brief) -> Result:
    summary = _WHICH_ONE.say(brief.language)
    labels = [each.say(language) for each in candidates]
    artifact: Json = {"kind": "candidates", "summary": summary, "candidates": [each._asdict() for each in candidates]}
    if brief.wants_an_answer:
        options = [f"{number}. {each.say(brief.language)}" for number, each in enumerate(candidates, 1)]
        artifact["answer"] = Answer(text="\n".join([summary, "", *options]))
    return compact({"summary": summary, "candidates": labels, "note": "Ask the user which one."}), artifact


def _error(error: WeatherError, language: Language, brief: Brief) -> Result:
    for_model = {"summary": error.message(brief.language), "error": error.code, "message": error.message(language)}
    artifact: Json = {"kind": "error", **for_model, "details": error.details}
    if brief.wants_an_answer:
        artifact["answer"] = Answer(text=error.message(brief.language))
    return compact(for_model), artifact
