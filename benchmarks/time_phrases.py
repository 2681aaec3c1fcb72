"""Scores the reading of time phrases against labelled days.

    uv run python -m benchmarks.time_phrases FILE [--lines odd|even] [--misses]

Each line has `text`, `now`, and `spans`: every accepted reading, as its first and last day.
"""

import argparse
import json
from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from tools.times.when import read_when

Case = dict[str, Any]
READ = "read"
NEAR = "read, with an end one day off"
REFUSED = "refused"
WRONG = "read as other days"
_LINES = {"all": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}


def outcome(case: Case) -> str:
    """NEAR is a difference of convention: our "next 3 days" includes today, and our ranges their last day."""
    try:
        when = read_when(case["text"], datetime.fromisoformat(case["now"]).replace(tzinfo=ZoneInfo("UTC")))
    except ValueError:
        return REFUSED
    accepted = [(date.fromisoformat(first), date.fromisoformat(last)) for first, last in case["spans"]]
    if (when.first, when.last) in accepted:
        return READ
    # Hours can run past midnight: 2am tonight is on tomorrow's date.
    start, until = when.spans[0].hours or (0, 24)
    if (when.first + timedelta(start // 24), when.last + timedelta((until - 1) // 24)) in accepted:
        return READ
    is_several_days = when.spans[0].length > 1
    for first, last in accepted:
        if is_several_days and abs(when.first - first).days <= 1 and abs(when.last - last).days <= 1:
            return NEAR
    return WRONG


def cases_in(file: Path, lines: str = "all") -> list[Case]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()[_LINES[lines]]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--lines", choices=_LINES, default="all", help="tune on one half, and score the other")
    parser.add_argument("--misses", action="store_true", help="list the phrases that were not read exactly")
    arguments = parser.parse_args()

    cases = cases_in(arguments.file, arguments.lines)
    outcomes = [outcome(case) for case in cases]
    counts = Counter(outcomes)
    for name in (READ, NEAR, REFUSED, WRONG):
        print(f"{name}: {counts[name]} of {len(cases)} ({counts[name] / len(cases):.1%})")
    if arguments.misses:
        for case, name in zip(cases, outcomes, strict=True):
            if name != READ:
                print(f"{name}: {case['text']} at {case['now']}, labelled {case['spans']}")


if __name__ == "__main__":
    main()
