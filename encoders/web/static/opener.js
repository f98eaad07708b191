// The dialog for a new grid, an example, a file or a link, and for the legend of the puzzle in hand.

/** @import { Row } from "./types.js" */
import { call } from "./api.js";
import { board } from "./board.js";
import { button, byId, inputById, make, messageOf, notify } from "./dom.js";
import { Legend } from "./legend.js";
import { store } from "./store.js";

const SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16];
const OVERLAPPING = {
  Samurai: { size: 21, grids: "r1c1 r1c13 r7c7 r13c1 r13c13" },
  Twodoku: { size: 15, grids: "r1c1 r7c7" },
  Butterfly: { size: 12, grids: "r1c1 r1c4 r4c1 r4c4" },
  Flower: { size: 15, grids: "r1c4 r4c1 r4c4 r4c7 r7c4" },
  Sohei: { size: 21, grids: "r1c7 r7c1 r7c13 r13c7" },
  Windmill: { size: 21, grids: "r1c4 r4c13 r7c7 r10c1 r13c10" },
};
/** The rules that editors lack, and that setters draw with other clues. */
const READ_AS = [
  ["tile-mover", "Tile Mover: one-cell cages are tiles, and grey cells are walls"],
  ["box-path", "Box Path: thermometers are arrows, and red boxes are exempt"],
];
const dialog = /** @type {HTMLDialogElement} */ (byId("opener"));
const legendButton = button("Legend…", showLegend, { id: "show-legend", hidden: true });

let source = "";
/** It counts up, so that a reply to an earlier reading, or after Cancel, is dropped. */
let readings = 0;

/** @param {Record<string, string>} examples */
export function startOpener(examples) {
  byId("sizes").append(...SIZES.map((size) => newButton(`${size}×${size}`, { size })));
  byId("layouts").append(...Object.entries(OVERLAPPING).map(([name, layout]) => newButton(name, layout)));
  byId("examples").append(...Object.entries(examples).map(([name, text]) => button(name, () => use(text))));
  byId("open").after(legendButton);
  store.addEventListener("view", () => {
    legendButton.hidden = !/^[^#\n]*\b(style|guessed)\s*=|^# off.*\bform\s*=/m.test(store.text);
  });
  byId("read-as").append(...READ_AS.map(boxFor));
  dialog.onclose = () => readings++;
  byId("open").onclick = () => {
    showStage("New or open", "sources");
    dialog.showModal();
  };
  byId("close-opener").onclick = () => dialog.close();
  byId("read-pasted").onclick = () => begin(inputById("pasted").value);
  byId("link-options").onchange = read;
  byId("upload").onchange = async () => {
    const [file] = inputById("upload").files ?? [];
    if (file) await begin(await file.text());
    inputById("upload").value = "";
  };
}

/** @type {(label: string, layout: {size: number, grids?: string}) => HTMLElement} */
function newButton(label, layout) {
  return button(label, async () => use(await call("new", layout)));
}

/** @param {string[]} rule */
function boxFor([kind, words]) {
  return make("label", {}, make("input", { type: "checkbox", value: kind }), ` Read it as ${words}`);
}

/**
 * @param {string} heading
 * @param {string[]} parts The ids of those to show.
 */
function showStage(heading, ...parts) {
  byId("opener-heading").textContent = heading;
  for (const id of ["sources", "confirming", "link-options"]) byId(id).hidden = !parts.includes(id);
  byId("opener-error").textContent = "";
}

/** @param {unknown} error */
function complain(error) {
  byId("opener-error").textContent = messageOf(error);
  byId("opener-error").scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
function begin(text) {
  source = text;
  for (const box of byId("link-options").querySelectorAll("input")) box.checked = box.id === "guess";
  return read();
}

async function read() {
  const reading = ++readings;
  const ticked = [...byId("read-as").querySelectorAll("input")].filter((box) => box.checked);
  inputById("confirm").disabled = true;
  try {
    const opened = await call("open", {
      text: source,
      read_as: ticked.map((box) => box.value).join(","),
      guess: inputById("guess").checked,
    });
    if (reading !== readings) return;
    if (!opened.is_in_doubt) return await use(opened.text);
    const legend = new Legend(opened.text, opened.warnings, opened.lookalikes, opened.original);
    await legend.show();
    if (reading !== readings) return;
    byId("read-as").hidden = !ticked.length && READ_AS.some(([kind]) => opened.kinds.includes(kind));
    showStage("Check what was read", "confirming", "link-options");
    offer(legend, use);
  } catch (error) {
    if (reading === readings) complain(error);
  }
}

/**
 * In the list of clues, a style without a meaning has no tick, but a way to the legend.
 * @param {HTMLElement} line
 * @param {Row} row
 */
export function markIfUndecided(line, row) {
  const name = store.view?.undecided.find((each) => row.label === `custom ${each}`);
  line.classList.toggle("undecided", Boolean(name));
  line.querySelector(".choose")?.remove();
  if (!name) return;
  line.querySelector("b")?.replaceChildren(name);
  line.querySelector(".faint")?.replaceChildren("not applied");
  line.lastChild?.before(button("Choose…", showLegend, { className: "choose" }));
}

async function showLegend() {
  const before = store.text;
  const legend = new Legend(before);
  try {
    await legend.show();
  } catch (error) {
    return notify(messageOf(error));
  }
  showStage("Legend", "confirming");
  offer(legend, async (text) => {
    if (store.text !== before) throw new Error("The puzzle changed meanwhile. Open the legend again.");
    dialog.close();
    await store.replace(text);
  });
  dialog.showModal();
}

/**
 * @param {Legend} legend
 * @param {(text: string) => Promise<void>} accept
 */
function offer(legend, accept) {
  byId("legend-panel").replaceWith(legend.element);
  inputById("confirm").disabled = false;
  byId("confirm").onclick = () => legend.result().then(accept).catch(complain);
}

/** @param {string} text */
async function use(text) {
  if (!(await store.open(text))) return;
  dialog.close();
  board.select([]);
  const { name, exists } = store.saved;
  if (exists) notify(`Save will now write this puzzle over ${name}. Undo brings back the one before.`);
}
