// The File tab: the puzzle file's text, with line numbers and a mark on the line of an error.

import { errorListeners } from "./api.js";
import { byId, inputById, make } from "./dom.js";
import { store } from "./store.js";

/** Typing with no longer pause than this is one step to undo. */
const MILLISECONDS_IN_A_STEP = 1000;
const LINE = /^(?:broken TOML in )?line (\d+)/;

const pane = inputById("text");
/** It lies behind the text, with one row for each line. */
const lines = make("div", { id: "lines", ariaHidden: "true" });

export function startPane() {
  const editor = make("div", { id: "editor" });
  pane.replaceWith(editor);
  editor.append(lines, pane);
  let typedAt = 0;
  pane.addEventListener("input", () => {
    store.replace(pane.value, Date.now() - typedAt < MILLISECONDS_IN_A_STEP);
    typedAt = Date.now();
  });
  pane.addEventListener("scroll", followPane);
  new ResizeObserver(revealError).observe(pane); // The tab may be opened after the error came.
  store.addEventListener("text", () => {
    if (pane.value !== store.text) {
      pane.value = store.text;
      typedAt = 0;
    }
    const count = store.text.split("\n").length;
    while (lines.children.length > count) lines.lastChild?.remove();
    while (lines.children.length < count) lines.append(make("div"));
  });
  store.addEventListener("view", () => showError(store.error));
  // Some mistakes in an expression show only when a question is asked.
  errorListeners.add((error, text) => {
    if (text === store.text && LINE.test(error)) showError(error);
  });
}

/** @param {string} error */
function showError(error) {
  byId("text-error").textContent = error;
  lines.querySelector(".wrong")?.classList.remove("wrong");
  lines.children[Number(LINE.exec(error)?.[1]) - 1]?.classList.add("wrong");
  revealError();
}

function followPane() {
  lines.style.translate = `0 ${-pane.scrollTop}px`;
}

/** The text does not move while the setter types in it. */
function revealError() {
  const wrong = lines.querySelector(".wrong");
  if (wrong instanceof HTMLElement && document.activeElement !== pane) {
    pane.scrollTop = wrong.offsetTop - pane.clientHeight / 2;
  }
  followPane();
}
