"""Rewording a phrase for its place in a conversation. Words go in and words come out, so no clock is needed."""

from functools import lru_cache

from tools.times.counting import length_of
from tools.times.mentions import DAY_KINDS, FOUND_WITHIN, HOUR_KINDS, Mention, Reading, read_mentions
from tools.times.months import SHORT_NAMES, month_number
from tools.times.numerals import value
from tools.times.rules import Atom, Joint, Kind, Mark
from tools.times.viewpoint import shift_of
from tools.times.windows import clock_of, part_of

_MARK_WORDS = {Mark.USUAL: "usually", Mark.CLIMATE: "climate", Mark.PAST: "most recent"}


def _could_be_past_or_future(mention: Mention) -> bool:
    if not mention.days:
        return Kind.STEP not in mention.atoms
    widest = mention.days[0]
    if widest.kind is Kind.YEAR:
        return widest.words in ("this year", "今年")
    if widest.kind is Kind.COUNTED:
        return "either_way" in widest.found
    return widest.kind is not Kind.MOMENT and shift_of(widest.found) == 0


def looking_back(text: str) -> str:
    """The phrase as a question in the past tense means it: "friday" is the Friday that has been."""
    try:
        mentions, marks = read_mentions(text)
    except ValueError:
        return text
    if marks - {Mark.DAILY}:
        return text  # "usually" has no tense, and "so far" already looks back.
    dated = [mention for mention in mentions if mention.has_days] or mentions
    if not any(map(_could_be_past_or_future, dated)):
        return text
    return f"most recent {text}" if text.isascii() else f"刚过去的 {text}"


def _words(atoms: list[Atom]) -> str:
    return " ".join(atom.words for atom in atoms)


def _bound_word(mention: Mention) -> str:
    return mention.bound.name.lower().replace("_", " ") if mention.bound else ""


def _day_words(mention: Mention) -> str:
    atoms = [mention.atoms[kind] for kind in (Kind.STEP, *DAY_KINDS) if kind in mention.atoms]
    length = mention.atoms.get(Kind.LENGTH)
    if length and not length.meaning(length.found).seconds:
        atoms.append(length)
    bound = "" if mention.has_hours else _bound_word(mention)
    return f"{bound} {_words(atoms)}".strip()


def _names_days(mention: Mention) -> bool:
    """Hours from now, such as "later" and "in 3 hours", name no day to keep."""
    counts_hours = any(length_of(atom.found).seconds for atom in mention.days if "unit" in atom.found)
    return bool(_day_words(mention)) and Kind.MOMENT not in mention.atoms and not counts_hours


def _days_named(mentions: list[Mention]) -> list[str]:
    """The words for each day or range of days, without their hours."""
    named: list[str] = []
    is_in_range = False
    for mention in mentions:
        is_in_range = is_in_range and mention.joint is Joint.TO
        if not _names_days(mention):
            continue
        if is_in_range:
            named[-1] += f" to {_day_words(mention)}"
        else:
            named.append(_day_words(mention))
        is_in_range = True
    return list(dict.fromkeys(named))


def _at_other_hours(earlier: Reading, later: Reading, words: str) -> str:
    part = part_of(earlier.mentions[-1]) if earlier.mentions else None
    first = later.mentions[0]
    clock = clock_of(first)
    # After "friday evening", "at 8" is 20:00.
    if part and clock and Kind.PART not in first.atoms and any(part.distance(hour) == 0 for hour in clock.readings):
        words = f"{earlier.mentions[-1].atoms[Kind.PART].words} {words}"
    days = _days_named(earlier.mentions)
    if any(" to " in each for each in days):
        words += " each day"
    return " and ".join(f"{each} {words}" for each in days) or words


def _step_of(mention: Mention) -> int:
    step = mention.atoms.get(Kind.STEP)
    return int(step.meaning(step.found)) if step else 0


def _days_on(earlier: Reading, later: Reading) -> str:
    """Steps are added up, so that the words stay short however often "the next day" is asked."""
    asked = later.mentions[0]
    named = _days_named(earlier.mentions)
    mentions = read_mentions(named[-1] if named else "today").mentions
    days = _step_of(asked) + _step_of(mentions[0])
    mentions[0].atoms.pop(Kind.STEP, None)
    base = " to ".join(map(_day_words, mentions)) or "today"
    hours = _words([atom for kind, atom in asked.atoms.items() if kind in HOUR_KINDS])
    if not days:
        return f"{base} {_bound_word(asked)} {hours}"
    if len(mentions) > 1 or Kind.LENGTH in mentions[0].atoms:
        base = f"all of {base}"
    count = "1 day" if abs(days) == 1 else f"{abs(days)} days"
    return f"{count} {'after' if days > 0 else 'before'} {base} {_bound_word(asked)} {hours}"


def _on_other_days(earlier: Reading, later: Reading, words: str) -> str:
    """After 下周三, 周四 is in the same week. After "march 3", "the 5th" is in the same month."""
    first = later.mentions[0]
    for mention in reversed(earlier.mentions):
        if frames := mention.frames_for(first):
            return f"{_words(frames)} {words}"
        date = mention.atoms.get(Kind.DATE)
        if date and "month" in date.found and first.days and first.days[0].kind is Kind.DAY_OF_MONTH:
            month, day = SHORT_NAMES[month_number(date.found["month"]) - 1], first.days[0]
            year = _words([atom for atom in mention.days if atom.kind is Kind.YEAR])
            if day.words in words:
                return words.replace(day.words, f" {month} {value(day.found['day'])} {year} ", 1)
    return words


@lru_cache(256)
def followed_by(earlier: str, later: str) -> str:
    """A follow-up's time, given that of the question before: after 周五, 下午 is Friday's."""
    try:
        return _followed_by(earlier, later)
    except ValueError:
        return later  # If the fault is its own, reading it will say so.


def _followed_by(earlier: str, later: str) -> str:
    before, after = read_mentions(earlier), read_mentions(later)
    if not after.mentions:
        return earlier if after.marks <= before.marks else f"{later} {earlier}".strip()
    first = after.mentions[0]
    if Kind.STEP in first.atoms and not first.days and len(after.mentions) == 1:
        words = _days_on(before, after)
    elif all(mention.has_hours and not mention.has_days for mention in after.mentions):
        words = _at_other_hours(before, after, later)
    else:
        words = _on_other_days(before, after, later)
    kept = (before.marks - after.marks) & _marks_that_can_hold(first)
    return " ".join([word for mark, word in _MARK_WORDS.items() if mark in kept] + words.split())


def _marks_that_can_hold(mention: Mention) -> set[Mark]:
    """The past tense and "usually" still hold for "and in may?", but not for "and tomorrow?"."""
    if not mention.days:
        return set(Mark)
    widest = mention.days[0]
    if widest.kind not in FOUND_WITHIN or shift_of(widest.found):
        return set()
    return {Mark.PAST} if widest.kind in (Kind.WEEKDAY, Kind.WEEK_PART) else set(Mark)
