// The questions and exports that wait for a click.

/** @import { Answer, Replay } from "./types.js" */
import { button, download, make } from "./dom.js";
import { fileStem } from "./file.js";
import { commitTyping } from "./forms.js";
import { paragraphsOf, Search } from "./search.js";
import { store } from "./store.js";
import { cover } from "./verdict.js";

const search = new Search(show);
/** @type {Element | null} Where the answer goes. */
let reply = null;

export function startRequests() {
  for (const element of document.querySelectorAll("[data-question]")) {
    const place = element.closest("[role=tabpanel]")?.querySelector(".reply") ?? null;
    element.addEventListener("click", () => request(element.getAttribute("data-question") ?? "", place));
  }
  store.addEventListener("text", clear);
}

/**
 * @param {string} question
 * @param {Element | null} place
 */
async function request(question, place) {
  await commitTyping();
  clear();
  reply = place;
  search.start(question);
}

function clear() {
  search.cancel();
  reply?.replaceChildren();
  cover({});
}

/** @param {Answer} answer */
function show(answer) {
  /** @type {(Node | string)[]} */
  const parts = [make("p", {}, make("b", {}, answer.headline ?? ""))];
  if (answer.error) parts.push(make("pre", { className: "error" }, answer.error));
  if (answer.picture) cover(answer);
  if (answer.replay) parts.unshift(player(answer.replay, answer.showing));
  if (answer.copy) parts.push(copyBox(answer.copy));
  if (answer.file) parts.push(downloaded(answer.file.suffix, answer.file.base64));
  parts.push(...paragraphsOf(answer));
  for (const { label, text, then } of answer.offers ?? []) {
    const accept = async () => {
      await store.replace(text ?? "");
      if (then && store.text === text) request(then, reply);
    };
    parts.push(text === null ? make("p", {}, label) : button(label, accept, { className: "offer" }));
  }
  parts.push(make("p", {}, answer.busy ? search.progress(answer.busy) : button("Close", clear)));
  reply?.replaceChildren(...parts);
}

/**
 * @param {Replay} replay
 * @param {string} [showing]
 */
function player({ first, frames, lines }, showing) {
  const slider = make("input", { type: "range", max: String(frames.length - 1), ariaLabel: "Step" });
  const caption = make("h3");
  const text = make("p");
  /** @param {number} index */
  const go = (index) => {
    slider.valueAsNumber = index; // The slider keeps it in range.
    const frame = frames[slider.valueAsNumber];
    caption.textContent = frame.caption;
    text.textContent = frame.text;
    cover({ picture: frame.lines.map((number) => lines[number]).join(""), showing });
  };
  slider.oninput = () => go(slider.valueAsNumber);
  go(first);
  const back = button("← Back", () => go(slider.valueAsNumber - 1));
  const next = button("Next →", () => go(slider.valueAsNumber + 1));
  return make("div", {}, make("div", { className: "buttons player" }, back, slider, next), caption, text);
}

/** @param {string} value */
function copyBox(value) {
  const box = make("input", { type: "text", readOnly: true, value, ariaLabel: "The text to copy" });
  const copy = button("Copy", async () => {
    box.select();
    await navigator.clipboard.writeText(value);
    copy.textContent = "Copied";
  });
  return make("div", { className: "field" }, make("span", { className: "buttons" }, box, copy));
}

/**
 * @param {string} suffix
 * @param {string} base64
 */
function downloaded(suffix, base64) {
  const name = fileStem() + suffix;
  download(
    name,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
  );
  return make("p", {}, `Downloaded as ${name}.`);
}
