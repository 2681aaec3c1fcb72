"""Ask a question and a follow-up from Python.

uv run examples/python_sync.py
"""

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver

from graphs import build_graph

graph = build_graph(checkpointer=InMemorySaver())
thread: RunnableConfig = {"configurable": {"thread_id": "example"}}

for question in ("北京今天天气怎么样？", "那上海呢？"):
    state = graph.invoke({"messages": [("user", question)]}, thread)
    print(state["messages"][-1].text, end="\n\n")
