"""What the weather tools are told of the conversation: its language, and what was asked."""

from collections.abc import Sequence
from itertools import chain
from typing import cast

from langchain_core.messages import BaseMessage

from agent.client.turns import last_step
from agent.metadata import PLAN
from agent.planner.dialogue import plan_for
from agent.planner.plan import Plan
from agent.planner.question import read_question
from tools.runtime.context import Brief
from tools.runtime.language import Language, has_han, language_of


def brief(messages: Sequence[BaseMessage]) -> Brief | None:
    if saved := last_step(messages)[0].response_metadata.get(PLAN):
        return Brief(Plan.saved_as(saved).language, wants_an_answer=True)
    questions = (message.text for message in reversed(messages) if message.type == "human")
    if (last := next(questions, None)) is None:
        return None
    # A reply such as "2" or "Portland" is in no language.
    telling = next((text for text in chain([last], questions) if has_han(text) or " " in text.strip()), last)
    question = read_question(last)
    language = cast(Language, question.language) or language_of(telling)
    planned = plan_for(question, language, None, None)
    if not question.is_weather or planned.obstacle == "unreadable_time":
        return Brief(language)
    return Brief(language, about=str(planned.asked), date="" if planned.own_times else planned.when)
