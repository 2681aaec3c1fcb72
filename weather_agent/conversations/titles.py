"""What names a conversation that a server's client began."""

from langchain_core.messages import convert_to_messages


def first_question(input: object) -> str:
    """The input is whatever the client sent, so it may hold none."""
    written = input.get("messages", []) if isinstance(input, dict) else []
    try:
        messages = convert_to_messages(written if isinstance(written, list) else [written])
    except Exception:  # LangChain raises errors of many types for what is no message.
        return ""
    return next((message.text for message in messages if message.type == "human"), "")
