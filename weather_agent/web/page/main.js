// Wires the page's controls to the open conversation, whose id is in the address.

import { about } from "./about.js";
import { Conversation } from "./conversation.js";
import { byId, el } from "./dom.js";
import { drawThreads, openThread } from "./sidebar.js";
import { signOut } from "./sign-in.js";
import { labelPage, say, switchLanguage } from "./words.js";

const KEY_OF_AN_IME = 229; // Safari ends composition before it reports the Enter that did so.
const [question, scroller, root] = [byId("question"), byId("scroller"), document.documentElement];
let conversation;
let followsTheEnd = true;

const page = {
  element: byId("turns"),
  busy(isBusy) {
    const hadFocus = [byId("send"), byId("stop"), document.body].includes(document.activeElement);
    byId("send").hidden = isBusy;
    byId("stop").hidden = !isBusy;
    byId("welcome").hidden = isBusy || page.element.hasChildNodes();
    if (isBusy) byId("problem").hidden = followsTheEnd = true;
    if (hadFocus && matchMedia("(pointer: fine)").matches) question.focus();
  },
  started(thread) {
    if (thread !== openThread()) history.pushState(null, "", `#${thread}`);
    drawThreads(page.problem);
  },
  answered(text) {
    byId("spoken").textContent = text;
  },
  problem(error) {
    Object.assign(byId("problem"), { textContent: error.message, hidden: false });
  },
};

function open() {
  labelPage();
  showMenu(false);
  byId("problem").hidden = true;
  byId("examples").replaceChildren(
    ...say("examples").map((text) => el("button", { onclick: () => conversation.ask(text) }, text)),
  );
  conversation?.leave();
  conversation = new Conversation(openThread(), page);
  drawThreads(page.problem);
}

function showMenu(isShown) {
  byId("menu").ariaExpanded = String(isShown);
}

byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const text = question.value.trim();
  if (!text || conversation.isBusy) return;
  if ([...text].length > about.longestQuestion) {
    return page.problem(new Error(say("tooLong", { limit: about.longestQuestion.toLocaleString() })));
  }
  question.value = "";
  if (!(await conversation.ask(text))) question.value = `${text}\n${question.value}`.trim();
};
question.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === KEY_OF_AN_IME) return;
  event.preventDefault();
  byId("composer").requestSubmit();
};
byId("stop").onclick = () => conversation.stop();
byId("new").onclick = () => {
  history.pushState(null, "", location.pathname);
  open();
  question.focus();
};
byId("menu").onclick = () => showMenu(byId("menu").ariaExpanded !== "true");
byId("language").onclick = () => {
  switchLanguage();
  open();
};
byId("theme").onclick = () => {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
};
Object.assign(byId("sign-out"), { hidden: !about.needsToken, onclick: signOut });

// The view follows new text, unless the user has scrolled up or unfolded something to read.
let lastTop = 0;
scroller.onscroll = () => {
  const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 20;
  if (isAtEnd || scroller.scrollTop < lastTop) followsTheEnd = isAtEnd;
  lastTop = scroller.scrollTop;
};
scroller.onclick = (event) => {
  if (event.target.matches("summary")) followsTheEnd = false;
};
new ResizeObserver(() => followsTheEnd && scroller.scrollTo(0, scroller.scrollHeight)).observe(page.element);

if (localStorage.theme) root.dataset.theme = localStorage.theme;
addEventListener("hashchange", open);
addEventListener("focus", () => {
  conversation.refresh().catch(page.problem);
  drawThreads(page.problem);
});
open();
