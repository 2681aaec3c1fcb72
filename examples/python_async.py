"""Ask several questions at once, with a run context.

uv run examples/python_async.py
"""

import asyncio

from graphs import RunContext, build_graph

graph = build_graph()


async def ask(question: str) -> str:
    context = RunContext(home="Seattle", units="imperial")
    state = await graph.ainvoke({"messages": [("user", question)]}, context=context)
    return str(state["messages"][-1].text)


async def main() -> None:
    for answer in await asyncio.gather(ask("Do I need an umbrella?"), ask("Is it cold in Oslo tomorrow?")):
        print(answer, end="\n\n")


asyncio.run(main())
