"""What a tool returned, made fit to be saved and sent: no secrets, and no more text than the limit."""

import json
from dataclasses import replace
from typing import Any

from langchain_core.messages import BaseMessage, ToolMessage, convert_to_messages
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command

from agent import limits
from agent.assistant import Assistant
from agent.client.content import assembled, capped, media_in, text_in
from agent.metadata import FROM_A_TOOL, HAS_ITS_OWN_MARK, IS_THE_ANSWER
from graphs.state import Verdict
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
            return self._message(result, request, verdict)
        if not (isinstance(result.update, dict) and (written := result.update.get("messages"))):
            return result
        saved = {message.id for message in request.state["messages"]} - {None}  # A hand-off passes them all on.
        messages = [
            each if each.id in saved else self._message(each, request, verdict)
            for each in convert_to_messages(written if isinstance(written, list) else [written])
        ]
        return replace(result, update=result.update | {"messages": messages})

    def _message(self, message: BaseMessage, request: ToolCallRequest, verdict: Verdict) -> BaseMessage:
        if isinstance(message, ToolMessage):
            return self._result(message, request, verdict)
        message.content = self._secrets.hide(message.content)
        if message.type == "human":
            message.response_metadata[FROM_A_TOOL] = True
        return message

    def _result(self, result: ToolMessage, request: ToolCallRequest, verdict: Verdict) -> ToolMessage:
        result.name = result.name or request.tool_call["name"]
        if self._assistant.is_failure(result):
            result.status = "error"
        # A failure goes back to the model, so that the turn still ends with an answer.
        calls = request.state["messages"][-1].tool_calls
        is_the_answer = result.status != "error" and all(call["name"] in self._direct_tools for call in calls)

        returned = text_in(result.content).encode(errors="replace").decode()
        if "edited_arguments" in verdict:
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
        result.artifact = self._secrets.hide(result.artifact)
        return result
