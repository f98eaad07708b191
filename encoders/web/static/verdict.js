// The verdict and the candidates, which are worked out again after every edit.

/** @import { Answer } from "./types.js" */
import { board } from "./board.js";
import { button, byId, inputById, make } from "./dom.js";
import { paragraphsOf, Search } from "./search.js";
import { store } from "./store.js";

/** @type {Record<string, string>} */
const SIGNS = { unique: "✓", multiple: "≥2", none: "✕", failed: "!" };

const search = new Search(show);
/** @type {Answer} */
let current = {};
/** Whether the answer to another question has the grid. */
let isCovered = false;

export function startVerdict() {
  store.addEventListener("text", () => {
    isCovered = false;
    show({ headline: "" });
  });
  store.addEventListener("view", () => {
    byId("board").classList.toggle("stale", !store.isCurrent);
    if (store.isCurrent) search.start("verdict");
    else show({ error: store.error });
  });
  byId("show-digits").addEventListener("change", showOwnPicture);
}

/** @param {string | null} picture Another question's, or null to go back to the candidates. */
export function cover(picture) {
  isCovered = picture !== null;
  if (picture === null) showOwnPicture();
  else board.show(picture);
}

/** @param {Answer} answer */
function show(answer) {
  current = answer;
  const state = answer.error ? "failed" : (answer.verdict ?? "");
  const wasStopped = !state && !answer.busy && answer.headline;
  byId("verdict").className = state;
  byId("verdict").ariaBusy = String(!state && !wasStopped ? true : Boolean(answer.busy));
  byId("verdict").replaceChildren(
    make("span", { className: "sign", ariaHidden: "true" }, SIGNS[state] ?? ""),
    make("span", { className: "words" }, answer.error?.split("\n")[0] ?? answer.headline ?? ""),
    answer.busy ? search.progress(answer.busy) : "",
    wasStopped ? button("Try again", () => search.start("verdict")) : "",
  );
  byId("findings").replaceChildren(...paragraphsOf(answer));
  showOwnPicture();
}

function showOwnPicture() {
  if (isCovered || !store.view) return;
  const isWanted = !current.shows_digits || inputById("show-digits").checked;
  board.show((isWanted && current.picture) || store.view.picture);
}
