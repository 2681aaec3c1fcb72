// One question, and all that follows it, drawn as it arrives.

import { about } from "./about.js";
import { resultView } from "./cards.js";
import { el, json } from "./dom.js";
import { markdown } from "./markdown.js";
import { callText, steps } from "./steps.js";
import { language, say } from "./words.js";

export const textOf = ({ content }) =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");

const isDirectAnswer = (result) => result.response_metadata?.is_the_answer;

export class TurnView {
  messages = [];
  #calls = new Map();
  #draft = { id: null, text: "" };
  #body = el("div", { class: "body" });
  #live = el("div", { class: "answer" });
  #steps = el("details", { class: "steps", hidden: "", ontoggle: () => this.#drawSteps() });

  constructor(question, events, ask) {
    Object.assign(this, { events, ask, messages: [question] });
    const asked = el("p", { class: "question" }, textOf(question));
    this.element = el("section", { class: "turn" }, asked, this.#body, this.#live, this.#steps);
  }

  get isAnswered() {
    const start = this.messages.findLastIndex((message) => message.type === "ai");
    if (start < 0) return false;
    const answers = this.messages.slice(start).filter(isDirectAnswer);
    return answers.length === (this.messages[start].tool_calls?.length ?? 0);
  }

  wait() {
    this.#draft = { id: null, text: "" };
    this.element.ariaBusy = "true";
    const isCalling = [...this.#calls.values()].some((call) => call.dataset.status === "running");
    this.#live.replaceChildren(isCalling ? "" : el("p", { class: "pulse" }, say("thinking")));
  }

  /** Tokens are provisional: a new id replaces them, and so does the finished message. */
  addTokens(chunk) {
    if (!textOf(chunk) || this.messages.some((message) => message.id === chunk.id)) return;
    this.#draft = { id: chunk.id, text: (chunk.id === this.#draft.id ? this.#draft.text : "") + textOf(chunk) };
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      if (this.#draft.text) this.#live.replaceChildren(markdown(this.#draft.text));
    });
  }

  add(message) {
    if (message.response_metadata?.mid_step) return;
    const known = this.messages.find((each) => each.id === message.id);
    if (known) {
      known.response_metadata = message.response_metadata; // Approval marks the reply anew.
      return;
    }
    this.messages.push(message);
    if (message.type === "ai") this.#addReply(message);
    if (message.type === "tool") this.#addResult(message);
    if (this.isAnswered) this.end();
    else this.wait();
  }

  /** `decide` gets one decision for each action, once the user has given them all. */
  askApproval(actions, decide) {
    this.end("waiting");
    const decisions = actions.map(() => null);
    const boxes = actions.map(({ name, description, args }, index) => {
      const choose = (type) => () => {
        decisions[index] = { type };
        boxes[index].remove();
        if (decisions.every(Boolean)) {
          this.#restate("waiting", "running");
          decide(decisions);
        }
      };
      const approve = el("button", { class: "primary", onclick: choose("approve") }, say("approve"));
      const buttons = el(
        "div",
        { class: "choices" },
        approve,
        el("button", { onclick: choose("reject") }, say("reject")),
      );
      const what = [el("p", {}, el("code", {}, name), " ", description), json(args)];
      return el("div", { class: "card approval", role: "group" }, el("strong", {}, say("mayWrite")), what, buttons);
    });
    this.#live.replaceChildren(...boxes);
  }

  end(openCalls = "unfinished") {
    this.#draft = { id: null, text: "" };
    this.element.ariaBusy = null;
    this.#restate("running", openCalls);
    if (openCalls !== "waiting") this.#restate("waiting", openCalls);
    this.#live.replaceChildren(this.isAnswered ? "" : el("p", { class: "aside" }, say("stopped")), ...this.#unknowns());
    this.#steps.hidden = this.messages.length === 1;
    this.#drawSteps();
  }

  /** A warning for each write that was let through and left no result. */
  #unknowns() {
    const reply = this.messages.findLast((message) => message.type === "ai");
    const mayHaveRun = ({ id }) =>
      reply.response_metadata?.may_write?.includes(id) && this.#calls.get(id).dataset.status === "unfinished";
    const warning = ({ name }) => about.outcomeUnknown[language].replace("{name}", () => name);
    return (reply?.tool_calls ?? []).filter(mayHaveRun).map((call) => el("p", { class: "error" }, warning(call)));
  }

  #addReply(reply) {
    const text = textOf(reply);
    if (reply.response_metadata?.error) {
      // The planner repeats what the tool's own error has already said.
      if (this.#body.lastChild?.lastChild?.textContent !== text) this.#body.append(el("p", { class: "error" }, text));
    } else if (text) this.#body.append(el("div", { class: "answer" }, markdown(text)));
    for (const call of reply.tool_calls ?? []) {
      const line = el("p", { class: "call" }, el("code", {}, callText(call)), el("small"));
      this.#calls.set(call.id, this.#body.appendChild(el("div", {}, line)));
      mark(this.#calls.get(call.id), "running");
    }
  }

  #addResult(result) {
    const call = this.#calls.get(result.tool_call_id);
    if (!call) return;
    mark(call, result.status === "error" ? "failed" : "done");
    const view = resultView(result, this.ask);
    if (view) call.append(view);
    else if (result.status === "error") call.append(el("p", { class: "aside" }, textOf(result)));
    else if (isDirectAnswer(result)) call.append(el("div", { class: "answer" }, markdown(textOf(result))));
  }

  #restate(from, to) {
    for (const call of this.#calls.values()) if (call.dataset.status === from) mark(call, to);
  }

  #drawSteps() {
    if (!this.#steps.firstChild) this.#steps.append(el("summary", {}, say("steps")));
    this.#steps.querySelector("ol")?.remove();
    if (this.#steps.open) this.#steps.append(steps(this.messages, this.events));
  }
}

function mark(call, status) {
  call.dataset.status = status;
  call.querySelector("small").textContent = say(status);
}
