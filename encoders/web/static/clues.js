// The list of the puzzle's rules and clues, in which each can be edited, switched off or deleted.

/** @import { Row, View } from "./types.js" */
import { board, isSame } from "./board.js";
import { button, byId, make, messageOf, notify } from "./dom.js";
import { isDrawing } from "./drawing.js";
import { LiveForm } from "./forms.js";
import { markIfUndecided } from "./opener.js";
import { store } from "./store.js";
import { itemOf, putInPlace } from "./switched_off.js";
import { labelOf, takeTool } from "./tools.js";

/** @typedef {{row: Row, element: HTMLElement, name: HTMLElement, onOff: HTMLElement, remove: HTMLElement}} Line */

/** @type {Map<string, Line>} By address. */
const lines = new Map();
/** Which addresses the list has. While they stay, so do its elements, and a click or typing is not lost. */
let outline = "";
/** @type {{row: Row, outline: string, form: LiveForm, element: HTMLElement} | null} The open row's. */
let editor = null;
/** @type {LiveForm} */
let puzzleForm;

export function startClues() {
  puzzleForm = new LiveForm(
    [],
    (typed) => store.edit("change_puzzle", { typed }),
    (typed) => store.tryEdit("change_puzzle", { typed }),
  );
  byId("puzzle-form").replaceChildren(puzzleForm.element);
  store.addEventListener("view", show);
  board.addEventListener("select", markSelected);
}

function show() {
  const view = store.view;
  byId("clues").inert = !store.isCurrent;
  if (!view || !store.isCurrent) return;
  puzzleForm.show(view.inputs);
  const rows = view.rules.flatMap((rule) => [rule, ...(rule.items ?? [])]);
  const before = outline;
  outline = JSON.stringify([rows.map((row) => row.address), view.off]);
  if (outline !== before) buildList(view);
  for (const row of rows) fillLine(row);
  markSelected();
}

/** @param {View} view */
function buildList(view) {
  const focused = editor?.element.querySelector(":focus");
  lines.clear();
  const items = [...view.rules.map(itemFor), ...view.off.map((row, number) => switchedOffItem(row, number))];
  const empty = make(
    "li",
    { className: "faint" },
    "No clues yet, apart from any givens. Choose a tool and draw.",
  );
  byId("clue-list").replaceChildren(...(items.length ? items : [empty]));
  putInPlace(items.slice(view.rules.length), view.off, lines);
  const line = lines.get(String(editor?.row.address));
  if (editor && line && wordsOf(line.row) === wordsOf(editor.row)) {
    editor.outline = outline;
    line.element.after(editor.element);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  } else {
    closeEditor();
  }
}

/** @param {Row} row */
function wordsOf(row) {
  return `${row.label} ${row.summary}`;
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function itemFor(row) {
  const { address } = row;
  const onOff = switchFor(true, () => edit("switch_off", { address }));
  const name = button("", () => toggle(line), { className: "name" });
  const remove = button("✕", () => edit("delete", { address }), { title: "Delete" });
  const line = { row, element: make("div", { className: "row" }, onOff, name, remove), name, onOff, remove };
  name.append(make("b"), " ", make("span", { className: "faint" }));
  lines.set(String(address), line);
  return itemOf(row, line.element, (row.items ?? []).map(itemFor));
}

/** @param {Row} row */
function fillLine(row) {
  const line = /** @type {Line} */ (lines.get(String(row.address)));
  const [label, summary] = line.name.children;
  line.row = row;
  label.textContent = row.label;
  summary.textContent = row.summary;
  markIfUndecided(line.element, row);
  line.name.title = wordsOf(row);
  line.onOff.ariaLabel = `Apply ${wordsOf(row)}`;
  line.remove.ariaLabel = `Delete ${wordsOf(row)}`;
  if (editor && isOpen(row)) {
    editor.row = row;
    editor.form.show(row.inputs);
  }
}

/**
 * @param {Row} row
 * @param {number} number
 * @returns {HTMLElement} The clues of a rule that is off keep their rows, and each switches the rule on.
 */
function switchedOffItem(row, number, canDelete = true) {
  const onOff = switchFor(false, () => edit("switch_on", { number }));
  onOff.ariaLabel = `Apply ${wordsOf(row)}`;
  const name = make("span", { className: "name" }, make("b", {}, row.label), " ", row.summary);
  const remove = button("✕", () => edit("forget", { number }), { title: "Delete", disabled: !canDelete });
  remove.ariaLabel = `Delete ${wordsOf(row)}`;
  const items = (row.items ?? []).map((item) => switchedOffItem(item, number, false));
  return itemOf(row, make("div", { className: "row off" }, onOff, name, remove), items);
}

/** @type {(checked: boolean, action: () => unknown) => HTMLElement} */
function switchFor(checked, action) {
  const box = make("input", { type: "checkbox", checked, title: "On or off" });
  box.onclick = (event) => {
    event.preventDefault(); // The list is drawn again if the edit is made.
    action();
  };
  return box;
}

/** @param {Row} row */
function isOpen(row) {
  return String(editor?.row.address) === String(row.address);
}

/** @param {Line} line */
function toggle({ row, element, name }) {
  const wasOpen = isOpen(row);
  closeEditor();
  board.dispatchEvent(new Event("leave")); // A number that is being typed belongs to the cells selected so far.
  editor = wasOpen ? null : editorFor(row);
  element.after(editor?.element ?? "");
  board.select(wasOpen ? [] : row.cells);
  name.focus();
}

/** If what was typed in it is refused, a notice says so, and there is no field left to mend. */
function closeEditor() {
  const form = editor?.form;
  editor?.element.remove();
  editor = null;
  form?.commit().then(() => form.discard());
}

/** @param {Row} row */
function editorFor(row) {
  const { address } = row;
  /** @type {LiveForm} */
  const form = new LiveForm(
    row.inputs,
    (typed) => store.edit("change", { address, typed }, () => hasOutline(made.outline)),
    (typed) => store.tryEdit("change", { address, typed }),
  );
  const more = (row.tools ?? [])
    .filter(labelOf)
    .map((tool) => button(`Draw: ${labelOf(tool)}`, () => takeTool(tool, form.typed)));
  const element = make("div", { className: "editor" }, form.element);
  element.append(make("p", { className: "buttons" }, ...more));
  if (!row.inputs.length && !more.length) element.append("It has no settings.");
  const made = { row, outline, form, element };
  return made;
}

/** @param {string} expected */
function hasOutline(expected) {
  return store.isCurrent && outline === expected;
}

/**
 * @param {string} name
 * @param {object} args
 */
async function edit(name, args) {
  const seen = outline;
  await store.edit(name, args, () => hasOutline(seen)).catch((error) => notify(messageOf(error)));
  if (document.activeElement === document.body) byId("tab-clues").focus({ preventScroll: true });
}

function markSelected() {
  const cells = isDrawing() || editor ? [] : board.selection;
  for (const { row, element, name } of lines.values()) {
    const isHere = row.cells.some((cell) => cells.some((each) => isSame(each, cell)));
    element.classList.toggle("here", isHere || isOpen(row));
    name.ariaExpanded = String(isOpen(row));
  }
  if (cells.length === 1 && innerWidth > 1100) {
    byId("clue-list").querySelector(".here")?.scrollIntoView({ block: "nearest" });
  }
}
