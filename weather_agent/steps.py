"""All the words of the six steps, for --explain and for the page."""

from tools.runtime.language import Text

STEPS = {
    1: (
        Text("Register", "注册"),
        Text("Each tool's name, description and JSON Schema.", "每个工具的名称、描述和 JSON Schema。"),
    ),
    2: (
        Text("Request", "请求"),
        Text(
            "The question and the tools go to the model, which chooses freely.",
            "问题和工具一起发给模型，由它自行选择。",
        ),
    ),
    3: (Text("Route", "路由"), Text("The model answers with tool_calls.", "模型用 tool_calls 作答。")),
    4: (
        Text("Call", "调用"),
        Text("The client parses the arguments and finds the function.", "客户端解析参数，找到对应的函数。"),
    ),
    5: (
        Text("Execute", "执行"),
        Text("The function calls its service and returns a result.", "函数请求它的服务，返回标准结果。"),
    ),
    6: (
        Text("Reply", "回复"),
        Text(
            "The result goes back as a tool message, and the model goes on.",
            "结果作为 tool 消息发回，模型据此继续。",
        ),
    ),
}
NOTES = {
    "not_sent": Text(
        "Nothing was sent to a model: the built-in planner answered. The JSON shows what a model would exchange.",
        "没有向模型发送任何内容：作答的是内置规划器。下面的 JSON 是与模型交互时的格式。",
    ),
    # These four take the place of a step's description.
    "skipped": Text(
        "Skipped: with `fast`, the built-in planner makes the first call when it is sure.",
        "已跳过：开启 fast 后，内置规划器有把握时由它发起第一次调用。",
    ),
    "planned": Text("The planner writes the tool_calls, as a model would.", "规划器像模型一样写出 tool_calls。"),
    "no_calls": Text(
        "The reply has no tool_calls, so steps 4 to 6 do not happen.", "回复里没有 tool_calls，所以没有第 4 至 6 步。"
    ),
    "direct": Text(
        "Skipped: the tool has return_direct, so its result is the answer.",
        "已跳过：该工具设置了 return_direct，它的结果就是回答。",
    ),
    "failed": Text("This attempt failed: {code}", "这次请求失败：{code}"),
    "reused": Text("fetched ahead of this call", "在这次调用之前已发出"),
    "no_answer": Text("no answer", "无响应"),
    "tokens": Text("{input_tokens} tokens in, {output_tokens} out", "输入 {input_tokens} token，输出 {output_tokens}"),
}
