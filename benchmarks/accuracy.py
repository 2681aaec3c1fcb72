"""Scores the gazetteer and the planner's reading on a folder of .jsonl files.

    uv run python -m benchmarks.accuracy FOLDER [--misses]

A place file has `query`, and `lat`, `lon` and `within_km`, or `ambiguous`, or `unknown`.
A question file has `text` and `weather`, and perhaps `place` and `day`. docs/accuracy.md has the details.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from agent.planner.calls import tool_calls
from agent.planner.dialogue import plan
from agent.planner.plan import Plan
from agent.planner.question import read_question
from agent.planner.vocabulary import Role
from tools.places import Place, gazetteer, resolve, resolver
from tools.places.coordinates import distance_km
from tools.runtime.language import Text
from tools.times.when import read_when

Case = dict[str, Any]
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_HOME = "Ouagadougou"
"""No question names it."""


def place_outcome(case: Case) -> str:
    found = resolve(case["query"])
    if case.get("unknown"):
        return "wrong place" if len(found) == 1 else "missed" if found else "right"
    if case.get("ambiguous"):
        return "wrong place" if len(found) == 1 else "right" if found else "missed"
    if len(found) != 1:
        return "missed"
    target = Place(Text("", ""), case["lat"], case["lon"], "UTC")
    return "right" if distance_km(found[0], target) <= case["within_km"] else "wrong place"


def question_outcomes(case: Case) -> dict[str, bool]:
    planned = plan(case["text"], None, [], _HOME)
    recognised = planned.obstacle != "beyond"
    if not case["weather"]:
        return {"others left alone": not recognised}
    outcomes = {"weather recognised": recognised, "weather looked up": not planned.obstacle and _has_calls(planned)}
    if "day" in case:
        outcomes["right place and day"] = not planned.obstacle and _is_right(case, planned.places, planned.when)
    if case["place"] and Role.HERE not in read_question(case["place"]).roles:
        outcomes["named place not taken for home"] = bool(planned.obstacle) or planned.places != [_HOME]
    return outcomes


def _has_calls(planned: Plan) -> bool:
    try:
        return bool(tool_calls(planned))
    except ValueError:
        return False


def _is_right(case: Case, queries: list[str], when: str) -> bool:
    found, wanted = (list(map(resolve, names)) for names in (queries, case["place"].split(" | ")))
    if len(found) != len(wanted) or any(len(places) != 1 for places in found):
        return False
    now = datetime.now(ZoneInfo(found[0][0].timezone))
    if isinstance(offset := case["day"], str):
        weekend = max(0, 5 - now.weekday())
        offset = weekend if offset == "weekend" else (_WEEKDAYS.index(offset) - now.weekday()) % 7
    same_places = all(distance_km(a[0], b[0]) < 10 for a, b in zip(found, wanted, strict=True))
    return same_places and read_when(when, now).first == now.date() + timedelta(offset)


def lookup_milliseconds(queries: Iterable[str]) -> list[float]:
    """Each timed with the row caches empty."""
    times = []
    for query in queries:
        resolver._resolved.cache_clear()
        gazetteer.named.cache_clear()
        gazetteer.by_id.cache_clear()
        started = time.perf_counter()
        resolve(query)
        times.append((time.perf_counter() - started) * 1000)
    return times


def read_cases(file: Path) -> list[Case]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


def _share(hits: int, total: int) -> str:
    return f"{hits}/{total} ({hits / total:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the gazetteer and the planner on a folder of .jsonl files.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each case that is not right")
    options = parser.parse_args()
    overall: Counter[tuple[str, bool]] = Counter()
    for file in sorted(options.folder.glob("*.jsonl")):
        cases = read_cases(file)
        if "query" in cases[0]:
            outcomes = [place_outcome(case) for case in cases]
            misses = [case["query"] for case, outcome in zip(cases, outcomes, strict=True) if outcome != "right"]
            times = lookup_milliseconds(case["query"] for case in cases)
            shares = (f"{name} {_share(outcomes.count(name), len(cases))}" for name in ("right", "wrong place"))
            print(
                f"{file.name}: {', '.join(shares)}, median {statistics.median(times):.2f} ms, most {max(times):.2f} ms"
            )
        else:
            results = [(case["text"], result) for case in cases for result in question_outcomes(case).items()]
            misses = [f"{measure}: {text}" for text, (measure, passed) in results if not passed]
            overall += (counts := Counter(result for _, result in results))
            print(f"{file.name}: {_summary(counts)}")
        for miss in misses if options.misses else ():
            print(f"    {miss}")
    print(f"all questions: {_summary(overall)}")


def _summary(counts: Counter[tuple[str, bool]]) -> str:
    measures = dict.fromkeys(measure for measure, _ in counts)
    return ", ".join(f"{m} {_share(counts[m, True], counts[m, True] + counts[m, False])}" for m in measures)


if __name__ == "__main__":
    main()
