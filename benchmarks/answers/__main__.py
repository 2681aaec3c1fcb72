"""Scores the built-in planner's final answers against made-up weather.

    uv run python -m benchmarks.answers [SET...] [--misses]

The cases are model-labelled. Tune only on `tuning`: a fresh set is fresh until its misses have been read.
"""

import argparse
from collections import Counter

from benchmarks.answers.asking import answers
from benchmarks.answers.cases import SETS, load
from benchmarks.answers.judge import Outcome, body, judge


def score(name: str, show_misses: bool) -> None:
    cases, counts = load(name), Counter[Outcome]()
    for line, (case, answer) in enumerate(zip(cases, answers(cases), strict=True), 1):
        outcome = judge(case, answer)
        counts[outcome] += 1
        if show_misses and outcome is not Outcome.RIGHT:
            wanted = "; ".join(" ".join(filter(None, (p.place, p.days, p.hours, p.ask))) for p in case.parts)
            print(f"{name}:{line} {outcome}, on {case.now:%a %d %b %H:%M}: {' / '.join(case.turns)}")
            print(f"  wanted: {wanted or 'a refusal'}\n  got: {' '.join(body(answer))}")
    shares = (f"{outcome} {counts[outcome]} ({counts[outcome] / len(cases):.0%})" for outcome in Outcome)
    print(f"{name}, {len(cases)} cases: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", choices=SETS, metavar="SET", help=f"{', '.join(SETS)}; by default, tuning")
    parser.add_argument("--misses", action="store_true", help="show each answer that is not right")
    arguments = parser.parse_args()
    for name in arguments.sets or ["tuning"]:
        score(name, arguments.misses)


if __name__ == "__main__":
    main()
