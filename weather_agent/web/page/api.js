// The LangGraph server's API, as far as `langgraph dev` and Aegra agree on it.

import { about } from "./about.js";
import { signIn, token } from "./sign-in.js";
import { createParser } from "./vendor/eventsource-parser/parse.js";
import { say } from "./words.js";

export class Problem extends Error {
  constructor(status, reason) {
    super(say({ 0: "unreachable", 404: "gone" }[status] ?? "refused", { reason }));
    this.status = status;
  }
}

async function send(method, path, body, signal) {
  const sent = token();
  const headers = { "Content-Type": "application/json", ...(sent && { Authorization: `Bearer ${sent}` }) };
  const response = await fetch(path, { method, headers, signal, body: JSON.stringify(body) }).catch(() => {
    throw new Problem(0);
  });
  if (response.status === 401 && about.needsToken) {
    await signIn(sent);
    return send(method, path, body, signal);
  }
  if (response.ok) return response;
  const reason = await response.json().catch(() => ({}));
  throw new Problem(response.status, reason.detail ?? reason.message ?? `HTTP ${response.status}`);
}

const read = async (...request) => (await send(...request)).json();
const at = (thread) => `threads/${encodeURIComponent(thread)}`;

export function listThreads(limit, offset) {
  // Without `select`, the local server sends every message of every thread. Aegra sends none, and refuses it.
  const select = about.needsToken ? undefined : ["thread_id", "metadata", "updated_at"];
  return read("POST", "threads/search", { limit, offset, select, sort_by: "updated_at", sort_order: "desc" });
}

export const createThread = async () => (await read("POST", "threads", {})).thread_id;
export const deleteThread = (thread) => send("DELETE", at(thread));
export const readState = (thread) => read("GET", `${at(thread)}/state`);
export const cancelRun = (thread, run) => send("POST", `${at(thread)}/runs/${run}/cancel`);

export async function activeRuns(thread) {
  const runs = await read("GET", `${at(thread)}/runs?limit=5`);
  return runs.filter((run) => ["pending", "running"].includes(run.status)).map((run) => run.run_id);
}

/** Resolves once the server has the run, with its events. The run outlives this connection. */
export async function startRun(thread, request, signal) {
  const options = {
    assistant_id: "agent",
    stream_mode: ["messages-tuple", "updates", "custom"],
    on_disconnect: "continue",
  };
  return events(await send("POST", `${at(thread)}/runs/stream`, { ...options, ...request }, signal));
}

async function* events(response) {
  const ready = [];
  const parser = createParser({ onEvent: ({ event, data }) => ready.push([event, JSON.parse(data || "null")]) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let part; !(part = await reader.read()).done;) {
    parser.feed(part.value);
    yield* ready.splice(0);
  }
}
