import copy

from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

from agent import metadata
from agent.client import history
from agent.client.attachments import with_media_apart
from agent.client.budget import Budget
from agent.client.content import size
from agent.client.openai.chat_completions import ChatCompletionsModel
from agent.client.openai.responses import ResponsesModel
from tests.stand_ins.model import problem_with
from tests.stand_ins.responses import as_chat

NOTE = len(f"[{history.LEFT_OUT}]\n\n") + 1
ids = st.sampled_from(["a", "b", "ax", "", "get_weather:0"])
texts = st.sampled_from(["", " ", "你好", "words " * 100])
arguments = st.sampled_from([{}, {"city": "北京"}, {"days": float("nan")}])
calls = st.fixed_dictionaries({"name": st.sampled_from(["get_weather", ""]), "args": arguments, "id": ids | st.none()})
broken_calls = st.fixed_dictionaries({"name": st.just("get_weather"), "args": st.just('{"ci'), "id": ids})
lessons = st.sets(
    st.sampled_from([metadata.EARLIER_TURNS_BARE, metadata.EARLIER_TURNS_AS_TEXT, metadata.NO_MEDIA_IN_RESULTS])
)
messages = st.one_of(
    st.builds(HumanMessage, texts | st.just([{"type": "text", "text": "A block"}])),
    st.builds(SystemMessage, texts),
    st.builds(HumanMessage, texts, response_metadata=st.sampled_from([{"sent_with_the_next": 1}, {"mid_step": 1}])),
    st.builds(
        ToolMessage, texts | st.just([{"type": "image", "base64": "AAAA", "mime_type": "image/png"}]), tool_call_id=ids
    ),
    st.builds(
        AIMessage, texts, tool_calls=st.lists(calls, max_size=3), invalid_tool_calls=st.lists(broken_calls, max_size=1)
    ),
    st.builds(
        AIMessage, st.just("FAILURE"), response_metadata=st.sampled_from([{"error": "auth"}, {"error": "moderation"}])
    ),
)


@settings(max_examples=400)
@given(st.lists(messages, max_size=14), st.booleans(), st.integers(0, 3000), lessons)
def test_any_history_makes_a_request_that_a_strict_server_takes(earlier, in_mid_turn, budget, learned):
    step = [
        AIMessage("", tool_calls=[{"name": "get_weather", "args": {}, "id": "a"}]),
        ToolMessage("x" * 900, tool_call_id="a"),
    ]
    saved = [*earlier, HumanMessage("The question"), *(step if in_mid_turn else [])]
    untouched = copy.deepcopy(saved)
    request = history.request_for(saved, "The prompt", Budget(budget, is_strict=True), 300, learned)

    sent = ON_CHAT._get_request_payload(request)["extra_body"]["messages"]
    assert problem_with(sent) is None
    assert problem_with(as_chat(ON_RESPONSES._get_request_payload(request))["messages"]) is None
    assert "The question" in str(sent)
    assert "FAILURE" not in str(sent)
    assert all(len(message.text) <= 300 for message in request if message.type == "tool")
    assert problem_with(ON_CHAT._get_request_payload(list(with_media_apart(request)))["extra_body"]["messages"]) is None
    assert size(request[1:]) <= size(history.request_for(saved, "The prompt", Budget(0, True), 300)[1:]) + budget + NOTE
    assert repr(saved) == repr(untouched)


UNUSED = {"api_key": "unused", "base_url": "http://127.0.0.1:1/v1", "http_socket_options": ()}
ON_CHAT, ON_RESPONSES = ChatCompletionsModel(**UNUSED), ResponsesModel(**UNUSED, use_responses_api=True)


def test_a_result_is_paired_within_its_own_step():
    def step(text):
        return [
            AIMessage("", tool_calls=[{"name": "t", "args": {}, "id": "t:0"}]),
            ToolMessage(text, tool_call_id="t:0"),
        ]

    saved = [HumanMessage("Go"), step("lost")[0], *step("second")]
    results = [message.text for message in history.request_for(saved, "", Budget(0), 999) if message.type == "tool"]
    assert results == ["Error: this call was interrupted, and its outcome is unknown.", "second"]
