// The dialog for a new grid, an example, a file or a link.

import { call } from "./api.js";
import { board } from "./board.js";
import { button, byId, inputById, make, messageOf, notify } from "./dom.js";
import { store } from "./store.js";

/** @typedef {{name: string, count: number, guess: string, kinds: string[]}} Style */

const SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16];
const dialog = /** @type {HTMLDialogElement} */ (byId("opener"));

let source = "";
let readings = 0;
/** @type {Map<string, string>} The kinds that the setter has chosen, by style. */
const chosen = new Map();

/** @param {Record<string, string>} examples */
export function startOpener(examples) {
  byId("sizes").append(
    ...SIZES.map((size) => button(`${size}×${size}`, async () => use(await call("new", { size })))),
  );
  byId("examples").append(...Object.entries(examples).map(([name, text]) => button(name, () => use(text))));
  byId("open").onclick = () => {
    showStage(false);
    dialog.showModal();
  };
  byId("close-opener").onclick = () => dialog.close();
  byId("read-pasted").onclick = () => begin(inputById("pasted").value);
  byId("guess").onchange = read;
  byId("upload").onchange = async () => {
    const [file] = inputById("upload").files ?? [];
    if (file) await begin(await file.text());
    inputById("upload").value = "";
  };
}

/** @param {boolean} isConfirming */
function showStage(isConfirming) {
  byId("sources").hidden = isConfirming;
  byId("confirming").hidden = !isConfirming;
  byId("opener-error").textContent = "";
}

/** @param {string} text */
function begin(text) {
  source = text;
  chosen.clear();
  inputById("guess").checked = true;
  return read();
}

async function read() {
  const reading = ++readings;
  const readAs = [...chosen].filter(([, kind]) => kind).map(([style, kind]) => `${style}=${kind}`);
  inputById("confirm").disabled = true;
  try {
    const opened = await call("open", {
      text: source,
      read_as: readAs.join(","),
      guess: inputById("guess").checked,
    });
    if (reading !== readings) return;
    if (!opened.is_in_doubt) return use(opened.text);
    showStage(true);
    byId("legend").replaceChildren(...opened.legend.map(choiceFor));
    byId("legend-notes").replaceChildren(
      ...opened.notes.map((/** @type {string} */ note) => make("li", {}, note)),
    );
    inputById("confirm").disabled = false;
    byId("confirm").onclick = () => use(opened.text);
  } catch (error) {
    byId("opener-error").textContent = messageOf(error);
  }
}

/** @param {Style} style */
function choiceFor({ name, count, guess, kinds }) {
  const unchosen = guess ? `guessed: ${guess}` : "no meaning yet";
  const options = kinds.map((kind) => make("option", { selected: chosen.get(name) === kind }, kind));
  const select = make("select", { name }, make("option", { value: "" }, unchosen), ...options);
  select.onchange = () => {
    chosen.set(name, select.value);
    read();
  };
  const marks = make("span", { className: "faint" }, count === 1 ? "1 mark" : `${count} marks`);
  return make("label", { className: "field" }, make("b", {}, name), marks, select);
}

/** @param {string} text */
async function use(text) {
  dialog.close();
  board.select([]);
  await store.replace(text);
  const { name, exists } = store.saved;
  if (exists) notify(`Save will now write this puzzle over ${name}. Undo brings back the one before.`);
}
