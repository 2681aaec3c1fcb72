"""Of the places that a question names, where the user lives and which are asked about."""

from collections.abc import Sequence

from agent.planner.sentence import Run, Sentence
from agent.planner.vocabulary import Role

_OTHER_PEOPLE = ("he", "she", "they", "him", "her", "them", "他", "她", "他们", "她们")


def home_among(sentence: Sentence, places: Sequence[Run]) -> Run | None:
    """ "I live in Leeds" has a word between the two, and 我住在杭州 none."""
    homes = (run for run in reversed(places) if Role.LIVES in (sentence.before(run).role, sentence[run.first - 2].role))
    return next(homes, None)


def asked_about(sentence: Sentence, places: Sequence[Run], home: Run | None) -> list[Run]:
    roles = sentence.roles
    others = [run for run in places if run != home and sentence.before(run).role is not Role.BACK_FROM]
    if Role.THERE in roles or home:  # 从北京飞三亚，那边热吗
        others = [run for run in others if sentence.before(run).role is not Role.FROM]
    is_about_someone_else = any(sentence[index].plain in _OTHER_PEOPLE for index in sentence.asking_clause)
    if Role.THERE in roles or is_about_someone_else:
        return others or list(places)
    is_a_trip = home and sentence[home.last + 1].role is Role.TIME and len(places) > 1  # I'm in Porto on the 17th and…
    if is_a_trip or not roles.isdisjoint({Role.THAN, Role.WHICH}):
        return list(places)
    # In "my son is in Paris but I'm in London, do I need a coat", only the clause that asks decides.
    clause = sentence.asking_clause
    means_here = any(sentence[index].role is Role.HERE for index in clause)
    if (home or means_here) and not any(run.first in clause for run in others):
        return [home] if home else []
    return others
