"""The graph that langgraph.json names. The server supplies the checkpointer."""

from graphs.graph import build_graph

graph = build_graph()
