"""The name and description of each of the six steps, for --explain and the page."""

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
