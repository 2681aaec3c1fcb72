"""What a weather tool returns: JSON for the model, and an artifact for UIs. A failure takes the same form."""

from collections.abc import Callable
from typing import Any

from tools.runtime import context, debug
from tools.runtime.language import Language, Text, has_han
from tools.weather.errors import AmbiguousPlaceError, WeatherError
from tools.weather.wording.display import Json
from tools.weather.wording.report import Answer, Asked, Report, compact

Result = tuple[str, Json]

_WHICH_ONE = Text("Several places have that name. Which one do you mean?", "有几个地方叫这个名字，你指的是哪一个？")


def language_for(city: str) -> Language:
    return "zh" if has_han(city) else "en"


def result_for(city: str, make_report: Callable[[], Report[Any]]) -> Result:
    """If the caller said what was asked, the artifact also holds the answer."""
    language, brief = language_for(city), context.current().brief
    asked = Asked(**brief) if brief else None
    try:
        report = make_report()
        answer = {"answer": report.answer(asked)} if asked else {}
        return compact(report.for_model(language)), report.artifact() | answer
    except AmbiguousPlaceError as ambiguous:
        return _candidates(ambiguous.candidates, language, asked)
    except WeatherError as error:
        return _error(error, language, asked)
    except TimeoutError:
        raise  # The call's own time limit.
    except Exception as bug:
        debug.report_bug(bug)
        return _error(WeatherError("internal_error"), language, asked)


def is_error(artifact: Any) -> bool:
    return isinstance(artifact, dict) and artifact.get("kind") == "error"


def _candidates(candidates: list[Text], language: Language, asked: Asked | None) -> Result:
    for_model = {"candidates": [each.say(language) for each in candidates], "note": "Ask the user which one."}
    artifact: Json = {"kind": "candidates", "candidates": [each._asdict() for each in candidates]}
    if asked:
        options = [f"{number}. {each.say(asked.language)}" for number, each in enumerate(candidates, 1)]
        artifact["answer"] = Answer(text="\n".join([_WHICH_ONE.say(asked.language), "", *options]))
    return compact(for_model), artifact


def _error(error: WeatherError, language: Language, asked: Asked | None) -> Result:
    for_model = {"error": error.code, "message": error.message(language)}
    artifact: Json = {"kind": "error", **for_model, "details": error.details}
    if asked:
        artifact["answer"] = Answer(text=error.message(asked.language))
    return compact(for_model), artifact
