// The six steps of a turn, from its messages and, if it ran in this tab, its `custom` events.

import { about } from "./about.js";
import { el, json } from "./dom.js";
import { fill, language, say } from "./words.js";

const worded = (name, values = {}) => fill(about.stepNotes[name][language], values);
const note = (text) => text && el("p", {}, el("small", {}, text));
const cost = (reply) => note(reply?.usage_metadata && worded("tokens", reply.usage_metadata));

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

function serviceRequest({ method, url, query, status, seconds, reused }) {
  const address = `${url}?${new URLSearchParams(query)}`.replaceAll("%2C", ",");
  const outcome = [status ?? worded("no_answer"), `${Math.round(seconds * 1000)} ms`, reused && worded("reused")];
  return el("pre", { tabindex: 0 }, `${method} ${address}\n→ ${outcome.filter(Boolean).join(" · ")}`);
}

export function steps(messages, events) {
  const seen = (name) => events.flatMap((event) => event?.[name] ?? []);
  const replies = messages.filter((message) => message.type === "ai");
  const callers = replies.filter((reply) => reply.tool_calls?.length);
  const results = messages.filter((message) => message.type === "tool");
  const { tools, ...request } = seen("model_request")[0] ?? {};
  const answer = replies.findLast((reply) => !callers.includes(reply));
  const [first] = replies.map((reply) => reply.response_metadata ?? {});
  const byPlanner = first?.model_name === about.planner;
  const isFast = byPlanner && !first.plan;
  const failure = answer?.response_metadata?.error;
  const failed = failure && !byPlanner && worded("failed", { code: failure });

  const insteadOfTheDescription = {
    2: isFast && worded("skipped"),
    3: callers.length ? isFast && worded("planned") : failed || worded("no_calls"),
    6: results.at(-1)?.response_metadata?.is_the_answer && !answer ? worded("direct") : failed,
  };
  const bodies = {
    1: tools ? json(tools) : note(say("notKept")),
    2: [
      note(byPlanner && !isFast && worded("not_sent")),
      !isFast && json(tools ? request : { role: "user", content: messages[0].content }),
    ],
    3: callers.map((reply) => [json(reply.tool_calls), cost(reply)]),
    4: callers.flatMap((reply) => reply.tool_calls).map((call) => el("pre", { tabindex: 0 }, callText(call))),
    5: [seen("service_request").map(serviceRequest), results.map((result) => json(parsed(result.content)))],
    6: answer && [json({ role: "assistant", content: answer.content }), cost(answer)],
  };
  const items = about.steps.map(([name, description], index) => {
    const said = insteadOfTheDescription[index + 1] || description[language];
    return el("li", {}, el("strong", {}, name[language]), " ", said, bodies[index + 1]);
  });
  return el("ol", {}, items.slice(0, callers.length ? 6 : 3));
}
