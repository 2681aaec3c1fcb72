"""What the weather tools are told of the conversation: its language, and what was asked."""

from collections.abc import Sequence
from dataclasses import replace

from langchain_core.messages import BaseMessage

from agent.client.turns import last_step
from agent.metadata import PLAN
from agent.planner.plan import Plan
from agent.planner.question import read_question
from tools.runtime.context import Brief
from tools.runtime.language import has_han, language_of
from tools.weather.asking.topics import Angle


def brief(messages: Sequence[BaseMessage]) -> Brief | None:
    if saved := last_step(messages)[0].response_metadata.get(PLAN):
        return Brief(Plan.saved_as(saved).language, wants_an_answer=True)
    questions = [message.text for message in messages if message.type == "human"]
    if not questions:
        return None
    # A reply such as "2" or "Portland" is in no language.
    telling = next((text for text in reversed(questions) if has_han(text) or " " in text.strip()), questions[-1])
    question = read_question(questions[-1])
    # Whether "warmer" sets days or places against each other shows only in the calls.
    angles = question.asked.angles - {Angle.CHANGE, Angle.MOST} if len(question.places) > 1 else question.asked.angles
    about = str(replace(question.asked, angles=angles)) if question.is_weather else ""
    return Brief("zh" if (question.language or language_of(telling)) == "zh" else "en", about)
