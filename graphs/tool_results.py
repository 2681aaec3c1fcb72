"""What a tool returned, made fit to be saved and sent: no secrets, and no more text than the limit."""

import json
from dataclasses import replace
from typing import Any

from langchain_core.messages import BaseMessage, ToolMessage, convert_to_messages
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command

from agent import limits
from agent.assistant import Assistant
from agent.client.content import assembled, capped, media_in, text_in
from agent.client.turns import last_step
from agent.metadata import HAS_ITS_OWN_MARK, IS_THE_ANSWER, MID_STEP
from graphs.state import Verdict
from tools.runtime import debug
from tools.runtime.secrets import HIDDEN, Secrets

Result = ToolMessage | Command[Any] | list[ToolMessage | Command[Any]]

_EDITED = "(The user edited this call's arguments to {arguments}.)\n"


class ResultCleaner:
    def __init__(self, assistant: Assistant, secrets: Secrets) -> None:
        self._assistant, self._secrets = assistant, secrets
        self._direct_tools = {tool.name for tool in assistant.tools if tool.return_direct}

    def clean(self, result: Result, request: ToolCallRequest, verdict: Verdict) -> Any:
        if isinstance(result, list):
            return [self.clean(each, request, verdict) for each in result]
        if isinstance(result, ToolMessage):
            return self._result(result, request, verdict)
        if not (isinstance(result.update, dict) and (written := result.update.get("messages"))):
            return result
        messages = convert_to_messages(written if isinstance(written, list) else [written])
        self._clean_new_messages(messages, request, verdict)
        return replace(result, update=result.update | {"messages": messages})

    def _clean_new_messages(self, messages: list[BaseMessage], request: ToolCallRequest, verdict: Verdict) -> None:
        """A hand-off passes on the saved ones too. Any that come before the result rewrite the conversation."""
        saved = {message.id for message in request.state["messages"]} - {None}
        follows_the_result = False
        for message in (each for each in messages if each.id not in saved):
            if isinstance(message, ToolMessage):
                self._result(message, request, verdict)
                follows_the_result = True
            else:
                message.content = self._secrets.hide(message.content)
                message.response_metadata |= {MID_STEP: True} if follows_the_result else {}

    def _result(self, result: ToolMessage, request: ToolCallRequest, verdict: Verdict) -> ToolMessage:
        result.name = result.name or request.tool_call["name"]
        if self._assistant.is_failure(result):
            result.status = "error"
        # A failure goes back to the model, so that the turn still ends with an answer.
        calls = last_step(request.state["messages"])[0].tool_calls
        is_the_answer = result.status != "error" and all(call["name"] in self._direct_tools for call in calls)

        returned = text_in(result.content).encode(errors="replace").decode()
        if "edited_arguments" in verdict and not is_the_answer:
            arguments = json.dumps(verdict["edited_arguments"], ensure_ascii=False, default=str)
            returned = _EDITED.format(arguments=capped(arguments, limits.RESULT_CHARACTERS // 2)) + returned
        text = self._secrets.hide(returned)
        if HIDDEN in returned and text == returned:
            result.response_metadata[HAS_ITS_OWN_MARK] = True
        if is_the_answer:
            result.response_metadata[IS_THE_ANSWER] = True
        else:
            text = capped(text, limits.RESULT_CHARACTERS)
        result.content = assembled(text, self._secrets.hide(media_in(result.content)))
        result.artifact = self._secrets.hide(result.artifact) if _can_be_saved(result.artifact, request) else None
        return result


def _can_be_saved(artifact: Any, request: ToolCallRequest) -> bool:
    """One that cannot would end the run, and lose the result with it."""
    saver = request.runtime.config.get("configurable", {}).get(CONFIG_KEY_CHECKPOINTER)
    try:
        if isinstance(saver, BaseCheckpointSaver) and artifact is not None:
            saver.serde.dumps_typed(artifact)
    except TypeError as error:
        debug.report(f"The artifact of {request.tool_call['name']} cannot be saved, and is left out:", error)
        return False
    return True
