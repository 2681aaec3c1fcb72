// The six steps of a turn, from its messages and, if it ran in this tab, its `custom` events.

import { about } from "./about.js";
import { el, json } from "./dom.js";
import { language, say } from "./words.js";

const note = (text) => text && el("p", {}, el("small", {}, text));
const cost = (reply) => note(reply?.usage_metadata && say("tokens", reply.usage_metadata));

function parsed(content) {
  try {
    return JSON.parse(content);
  } catch {
    return content;
  }
}

export const callText = ({ name, args }) =>
  `${name}(${Object.entries(args)
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`)
    .join(", ")})`;

function serviceRequest({ method, url, query, status, seconds }) {
  const address = `${url}?${new URLSearchParams(query)}`.replaceAll("%2C", ",");
  return el("pre", { tabindex: 0 }, `${method} ${address}\n→ ${status ?? "–"} · ${Math.round(seconds * 1000)} ms`);
}

export function steps(messages, events) {
  const seen = (name) => events.flatMap((event) => event[name] ?? []);
  const replies = messages.filter((message) => message.type === "ai");
  const callers = replies.filter((reply) => reply.tool_calls?.length);
  const results = messages.filter((message) => message.type === "tool");
  const { tools, ...request } = seen("model_request")[0] ?? {};
  const answer = replies.findLast((reply) => !callers.includes(reply));
  const [first] = replies.map((reply) => reply.response_metadata ?? {});
  const byPlanner = first?.model_name === "built-in-planner" && say(first.plan ? "planner" : "fast");

  const bodies = [
    tools ? json(tools) : note(say("notKept")),
    [note(byPlanner), json(tools ? request : { role: "user", content: messages[0].content })],
    callers.length ? callers.map((reply) => [json(reply.tool_calls), cost(reply)]) : note(say("noCalls")),
    callers.flatMap((reply) => reply.tool_calls).map((call) => el("pre", { tabindex: 0 }, callText(call))),
    [seen("service_request").map(serviceRequest), results.map((result) => json(parsed(result.content)))],
    answer && [json({ role: "assistant", content: answer.content }), cost(answer)],
  ];
  const items = about.steps.map(([name, description], index) =>
    el("li", {}, el("strong", {}, name[language]), " ", description[language], bodies[index]),
  );
  return el("ol", {}, items.slice(0, callers.length ? 6 : 3));
}
