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
/** @type {Answer} Another question's picture, which has the grid while the Ask tab is open. */
let covering = {};

export function startVerdict() {
  store.addEventListener("text", () => {
    covering = {};
    show({ headline: "" });
  });
  store.addEventListener("view", () => {
    byId("board").classList.toggle("stale", !store.isCurrent);
    if (store.isCurrent) search.start("verdict");
    else show({ error: store.error });
  });
  byId("show-digits").addEventListener("change", showPicture);
}

/** @param {Answer} answer One without a picture gives the grid back to the verdict. */
export function cover(answer) {
  covering = answer;
  showPicture();
}

/** @param {Answer} answer */
function show(answer) {
  current = answer;
  const state = answer.error ? "failed" : (answer.verdict ?? "");
  const wasStopped = Boolean(answer.stopped);
  byId("verdict").className = state;
  byId("verdict").classList.toggle("qualified", Boolean(answer.notes?.length || answer.scope?.length));
  byId("verdict").ariaBusy = String(!state && !wasStopped ? true : Boolean(answer.busy));
  byId("verdict").replaceChildren(
    make("span", { className: "sign", ariaHidden: "true" }, SIGNS[state] ?? ""),
    make("span", { className: "words" }, answer.error?.split("\n")[0] ?? answer.headline ?? ""),
    answer.busy ? search.progress(answer.busy) : "",
    wasStopped ? button("Try again", () => search.start("verdict")) : "",
  );
  byId("findings").replaceChildren(...paragraphsOf(answer));
  showPicture();
}

/** Draws the grid, and says what it shows. */
export function showPicture() {
  if (!store.view) return;
  const isWanted = !current.shows_digits || inputById("show-digits").checked;
  const own = isWanted ? current : {};
  const { picture, showing } = covering.picture && !byId("ask").hidden ? covering : own;
  const bare = store.error ? "The last version of the file that could be read" : "The clues alone";
  board.show(picture ?? store.view.picture);
  byId("showing").textContent = showing ?? bare;
}
