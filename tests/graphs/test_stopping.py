import asyncio

import pytest
from langchain_core.tools import tool
from langgraph.types import Command

from tests.stand_ins.model import call, calling, refusal
from tests.support import Chat


def stop(chat, question, when):
    async def run():
        task = asyncio.create_task(chat.graph.ainvoke({"messages": [("user", question)]}, chat.config))
        while not when():
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(run())


def sent(model):
    return [(message["role"], message["content"]) for message in model.bodies[-1]["messages"][1:]]


def test_a_stopped_question_stays_withdrawn(model):
    model.script, chat = [lambda body: model.hang()], Chat()
    stop(chat, "note wrong thing", when=lambda: not model.script)
    for question in ("Paris", "Rome"):
        chat.ask(question)
        stopped, (_, said), following, *_ = sent(model)
        assert (stopped, "withdrawn" in said, following) == (("user", "note wrong thing"), True, ("user", "Paris"))


def test_a_question_stopped_during_a_tool(model):
    started = []
    slow = tool("slow", description="Never ends.")(lambda: started.append(1) or model.hang())
    model.script, chat = [calling(call("slow"))], Chat(tools=[slow])
    stop(chat, "Go", when=lambda: started)
    assert chat.ask("Again").text == "All right."
    *_, (_, result), (_, said), _ = sent(model)
    assert ("outcome is unknown" in result, "withdrawn" in said) == (True, True)


def test_the_planner_does_not_read_a_stopped_question():
    chat = Chat()
    chat.graph.invoke({"messages": [("user", "Weather in Oslo")]}, chat.config, interrupt_before=["model"])
    chat.ask("Weather in Paris")
    assert [each["city"] for each in chat.calls] == ["Paris"]


@pytest.mark.parametrize("way", ["invoke", "astream"])
def test_messages_that_are_sent_together_are_one_question(model, way):
    chat = Chat(way)
    chat.ask([("user", "A text."), ("system", "Be brief."), {"role": "user", "content": "Sum it up."}])
    chat.ask("Thanks")
    assert sent(model) == [("user", "A text.\n\nSum it up."), ("assistant", "All right."), ("user", "Thanks")]


def test_so_are_those_in_one_update(model):
    chat, together = Chat(), {"messages": [("user", "A text."), ("user", "Sum it up.")]}
    chat.graph.invoke(Command(update=together, goto="model"), chat.config)
    chat.graph.update_state(chat.config, together, as_node="__start__")
    chat.graph.invoke(None, chat.config)
    assert [text for role, text in sent(model) if role == "user"] == ["A text.\n\nSum it up."] * 2


def test_a_question_that_failed_is_neither_withdrawn_nor_part_of_the_next(model):
    model.script, chat = [refusal(401)], Chat()
    chat.ask("Note this")
    chat.ask("Paris")
    first, (_, said), second = sent(model)
    assert (first, "error" in said, second) == (("user", "Note this"), True, ("user", "Paris"))
