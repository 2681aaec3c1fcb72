// One open thread: starting runs on it, and keeping its turns on the screen true to the server's.

import * as api from "./api.js";
import { el } from "./dom.js";
import { TurnView, textOf } from "./turn-view.js";
import { say } from "./words.js";

const POLL = 500;
const TURNS_AT_A_TIME = 20;

const eventsByQuestion = new Map();
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isQuestion = (message) => message.type === "human" && !message.response_metadata?.mid_step;
// When a tool returns a Command, the node's update is a list.
const messagesIn = ({ model, approve, tools }) => [model ?? approve ?? tools].flat().flatMap((update) => update?.messages ?? []);

/** `page` has `element`, and hears `busy(isBusy)`, `started(thread)`, `answered(text)` and `problem(error)`. */
export class Conversation {
  #turns = [];
  #leaving = new AbortController();
  #accepted;
  #shown = TURNS_AT_A_TIME;
  isBusy = false;

  constructor(thread, page) {
    Object.assign(this, { thread, page });
    page.element.replaceChildren();
    page.busy(false);
    if (thread) this.#work(() => this.#catchUp());
  }

  /** A run goes on without its page. */
  leave() {
    this.#leaving.abort();
  }

  /** The conversation may have gone on in the terminal. */
  async refresh() {
    if (!this.thread || this.isBusy) return;
    const saved = (await api.readState(this.thread)).values?.messages ?? [];
    const isShown = ({ id }) => this.#turns.some((turn) => turn.messages.some((each) => each.id === id));
    const last = saved.findLast((message) => !message.response_metadata?.mid_step);
    if (last && !isShown(last) && !this.isBusy && !this.#leaving.signal.aborted) this.#work(() => this.#catchUp());
  }

  /** Resolves to false if the server never got the question. */
  async ask(text) {
    if (this.isBusy) return false;
    this.#turns.at(-1)?.end();
    const question = { type: "human", content: text, id: newId() };
    const turn = this.#append(question);
    this.#accepted = this.#start({ input: { messages: [question] } }).catch((error) => {
      this.#turns.pop().element.remove();
      throw error;
    });
    this.#work(async () => this.#follow(turn, await this.#accepted));
    return this.#accepted.then(Boolean, () => false);
  }

  async stop() {
    try {
      await this.#accepted;
      for (const run of await api.activeRuns(this.thread)) await api.cancelRun(this.thread, run);
    } catch (error) {
      if (!(error.status >= 400 && error.status < 500)) this.page.problem(error); // It may just have ended.
    }
  }

  async #work(task) {
    const { signal } = this.#leaving;
    this.page.busy((this.isBusy = true));
    try {
      await task();
    } catch (error) {
      if (!signal.aborted) {
        this.#turns.at(-1)?.end();
        this.page.problem(error);
      }
    }
    if (!signal.aborted) this.page.busy((this.isBusy = false));
  }

  async #start(request) {
    this.#turns.at(-1).wait();
    this.thread ??= await api.createThread();
    const events = await api.startRun(this.thread, request, this.#leaving.signal);
    this.page.started(this.thread);
    return events;
  }

  async #follow(turn, events) {
    let failure;
    try {
      for await (const [event, data] of events) {
        if (event === "messages" && data[1].langgraph_node === "model") turn.addTokens(data[0]);
        if (event === "custom") turn.events.push(data);
        if (event === "error") failure = data;
        if (event === "updates") messagesIn(data).forEach((each) => turn.add(each));
      }
    } catch {
      // The stream broke. The run may go on, on this machine or another, and the saved thread will show it.
    }
    if (!turn.isAnswered) await this.#catchUp();
    // An answer that could not be saved is on the screen all the same.
    if (failure && !/cancel|interrupt/i.test(failure.error)) throw new api.Problem(500, failure.message ?? failure.error);
    if (turn.isAnswered) this.page.answered(textOf(turn.messages.at(-1)));
  }

  /** Draws what the server has saved, until no run is left on the thread. */
  async #catchUp() {
    for (;;) {
      const isRunning = (await api.activeRuns(this.thread)).length > 0;
      const state = await api.readState(this.thread);
      this.#leaving.signal.throwIfAborted();
      this.#draw(state.values?.messages ?? []);
      if (!isRunning) return this.#settle(state.tasks?.flatMap((task) => task.interrupts ?? []).at(0));
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  #settle(interrupt) {
    const turn = this.#turns.at(-1);
    if (!interrupt?.value?.action_requests) return turn?.end();
    this.page.answered(say("mayWrite"));
    turn.askApproval(interrupt.value.action_requests, (decisions) =>
      this.#work(async () => {
        // By its id, so that a decision can never answer some later request.
        this.#accepted = this.#start({ command: { resume: { [interrupt.id]: { decisions } } } });
        await this.#follow(turn, await this.#accepted);
      }),
    );
  }

  /** Adds what is not yet on the screen: at first the latest turns, and later what follows the last one. */
  #draw(messages) {
    const questions = messages.filter(isQuestion);
    const last = this.#turns.at(-1)?.messages[0].id;
    const first = last ? questions.find((each) => each.id === last) : (questions.at(-this.#shown) ?? questions[0]);
    if (!first) return;
    if (!last && first !== questions[0])
      this.page.element.append(el("button", { onclick: this.#showEarlier }, say("earlier")));
    for (const message of messages.slice(messages.indexOf(first))) {
      if (!isQuestion(message)) this.#turns.at(-1).add(message);
      else if (message.id !== last) {
        this.#turns.at(-1)?.end();
        this.#append(message).wait();
      }
    }
  }

  #showEarlier = () => {
    if (this.isBusy) return;
    this.#shown += 5 * TURNS_AT_A_TIME;
    this.#turns = [];
    this.page.element.replaceChildren();
    this.#work(() => this.#catchUp());
  };

  #append(question) {
    if (!eventsByQuestion.has(question.id)) eventsByQuestion.set(question.id, []);
    const turn = new TurnView(question, eventsByQuestion.get(question.id), (text) => this.ask(text));
    this.#turns.push(turn);
    this.page.element.append(turn.element);
    return turn;
  }
}
