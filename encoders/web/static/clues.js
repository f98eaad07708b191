// The list of the puzzle's rules and clues, in which each can be edited, switched off or deleted.

/** @import { Address, Input, Row } from "./types.js" */
import { board, isSame } from "./board.js";
import { button, byId, make, messageOf, notify } from "./dom.js";
import { Form } from "./forms.js";
import { store } from "./store.js";
import { hasTool, labelOf, takeTool } from "./tools.js";

/** The address of the row whose form is open. */
let opened = "";
let rowsShown = 0;
/** The text to which the addresses in the list belong. */
let textShown = "";
/** @type {Map<HTMLElement, Row>} */
const rowOf = new Map();

export function startClues() {
  store.addEventListener("text", () => {
    byId("clues").inert = true; // Its addresses are those of the old text.
  });
  store.addEventListener("view", show);
  board.addEventListener("select", markSelected);
}

function show() {
  const view = store.view;
  byId("clues").inert = !store.isCurrent;
  if (!view || !store.isCurrent) return;
  const count = view.rules.flatMap((rule) => [rule, ...(rule.items ?? [])]).length;
  if (count !== rowsShown) opened = "";
  rowsShown = count;
  textShown = store.text;
  rowOf.clear();
  const rows = [...view.rules.map(rowFor), ...view.off.map(switchedOffRow)];
  const empty = make(
    "li",
    { className: "faint" },
    "No clues yet, apart from any givens. Choose a tool and draw.",
  );
  byId("clue-list").replaceChildren(...(rows.length ? rows : [empty]));
  byId("puzzle-form").replaceChildren(formFor(view.inputs, "change_puzzle", {}));
  markSelected();
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function rowFor(row) {
  const { address } = row;
  const isOpen = opened === String(address);
  const words = `${row.label} ${row.summary}`;
  const name = button("", () => toggle(row), {
    className: "name",
    title: words,
    ariaExpanded: String(isOpen),
  });
  name.append(make("b", {}, row.label), " ", make("span", { className: "faint" }, row.summary));
  const line = make(
    "div",
    { className: "row" },
    switchFor(words, true, () => edit("switch_off", { address })),
    name,
    button("✕", () => edit("delete", { address }), { title: "Delete", ariaLabel: `Delete ${words}` }),
  );
  rowOf.set(line, row);
  return make("li", {}, line, isOpen ? editorFor(row) : "", make("ul", {}, ...(row.items ?? []).map(rowFor)));
}

/**
 * @param {string} words
 * @param {number} number
 */
function switchedOffRow(words, number) {
  const line = make(
    "div",
    { className: "row off" },
    switchFor(words, false, () => edit("switch_on", { number })),
    make("span", { className: "name" }, words),
    button("✕", () => edit("forget", { number }), { title: "Delete", ariaLabel: `Delete ${words}` }),
  );
  return make("li", {}, line);
}

/** @type {(words: string, checked: boolean, action: () => unknown) => HTMLElement} */
function switchFor(words, checked, action) {
  const box = make("input", { type: "checkbox", checked, title: "On or off", ariaLabel: `Apply ${words}` });
  box.onclick = (event) => {
    event.preventDefault(); // The list is drawn again if the edit is made.
    action();
  };
  return box;
}

/** @param {Row} row */
function toggle(row) {
  opened = opened === String(row.address) ? "" : String(row.address);
  takeTool(null);
  show();
  board.select(opened ? row.cells : []);
  for (const [line, each] of rowOf) {
    if (each === row) line.querySelector("button")?.focus();
  }
}

/** @param {Row} row */
function editorFor(row) {
  const editor = make("div", { className: "editor" });
  if (row.inputs.length) editor.append(formFor(row.inputs, "change", { address: row.address }));
  const settings = Object.fromEntries(row.inputs.map((input) => [input.key, input.value]));
  const more = (row.tools ?? []).map((tool) =>
    button(`Draw: ${labelOf(tool)}`, () => takeTool(tool, settings)),
  );
  editor.append(make("p", { className: "buttons" }, ...more));
  if (!row.inputs.length && !more.length) editor.append("It has no settings.");
  return editor;
}

/**
 * @param {Input[]} inputs
 * @param {string} name
 * @param {{address?: Address}} where
 */
function formFor(inputs, name, where) {
  return new Form(
    inputs,
    "Apply",
    (typed) => store.edit(name, { ...where, typed }, textShown),
    (typed) => store.tryEdit(name, { ...where, typed }),
  ).element;
}

/**
 * @param {string} name
 * @param {object} args
 */
async function edit(name, args) {
  await store.edit(name, args, textShown).catch((error) => notify(messageOf(error)));
  byId("tab-clues").focus();
}

function markSelected() {
  const cells = hasTool() || opened ? [] : board.selection;
  for (const [line, row] of rowOf) {
    const isHere = row.cells.some((cell) => cells.some((each) => isSame(each, cell)));
    line.classList.toggle("here", isHere || opened === String(row.address));
  }
  if (cells.length === 1 && innerWidth > 1100) {
    byId("clue-list").querySelector(".here")?.scrollIntoView({ block: "nearest" });
  }
}
