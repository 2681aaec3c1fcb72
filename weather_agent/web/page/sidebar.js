// The list of conversations.

import * as api from "./api.js";
import { byId, el } from "./dom.js";
import { language, say } from "./words.js";

const AT_A_TIME = 50;
let limit = AT_A_TIME;

export const openThread = () => location.hash.slice(1) || null;

export async function drawThreads(onProblem) {
  const threads = await api.listThreads(limit, 0).catch(onProblem);
  if (!threads) return;
  byId("threads").replaceChildren(...threads.map((thread) => item(thread, onProblem)));
  byId("older").hidden = threads.length < limit;
  byId("older").onclick = () => {
    limit += AT_A_TIME;
    drawThreads(onProblem);
  };
}

function item({ thread_id: id, metadata, updated_at: updated }, onProblem) {
  const title = String(metadata?.title || metadata?.thread_name || new Date(updated).toLocaleString(language));
  const label = say("delete", { title });
  const remove = async () => {
    if (!confirm(label) || !(await api.deleteThread(id).catch(onProblem))) return;
    if (id === openThread()) location.hash = "";
    else drawThreads(onProblem);
  };
  return el(
    "li",
    {},
    el("a", { href: `#${id}`, "aria-current": id === openThread() ? "page" : null }, title),
    el("button", { class: "quiet", "aria-label": label, onclick: remove }, "×"),
  );
}
