// The user's token, on a server that wants one. It is kept until the tab is closed.

import { byId } from "./dom.js";

const dialog = byId("sign-in");
let asking;

export const token = () => sessionStorage.token;

/** Resolves when there is a token to try in place of the one that was refused. */
export function signIn(refused) {
  if (token() !== refused) return;
  byId("refused").hidden = !refused;
  asking ??= new Promise((resolve) => {
    dialog.onclose = () => asking && !dialog.open && dialog.showModal();
    dialog.onsubmit = (event) => {
      event.preventDefault();
      // A header cannot carry other characters, and the server will say that this token is wrong.
      sessionStorage.token = byId("token")
        .value.trim()
        .replace(/[^ -~]/g, "?");
      asking = undefined;
      event.target.reset();
      dialog.close();
      resolve();
    };
    dialog.showModal();
  });
  return asking;
}

export function signOut() {
  delete sessionStorage.token;
  location.replace(location.pathname);
}
