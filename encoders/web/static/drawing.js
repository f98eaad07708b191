// The clue that is being drawn: its cells are selected, and it may wait for its number.
// While a tool that draws is in hand, all that is typed on the grid belongs to that clue, and is never a given.

/** @import { Tool, Typed, View } from "./types.js" */
/** @import { Form } from "./forms.js" */
import { board } from "./board.js";
import { button, byId, isTyping, make, messageOf } from "./dom.js";
import { committers } from "./forms.js";
import { store } from "./store.js";

/** @type {{tool: Tool, form: Form} | null} */
let pen = null;
/** Whether a gesture is finished, so that Enter adds its clue. */
let isWaiting = false;
/** What became of the last clue, if it was not simply added. */
let outcome = { words: "", isRefusal: false };
/** How many clues are on their way to the server. */
let underWay = 0;
/** @type {{before: string[], now: string[]}} The clues of the last two views, in words. */
let clues = { before: [], now: [] };

const status = make("span", { id: "drawing-status", role: "status" });
const number = make("input", { id: "number", type: "text", autocomplete: "off" });
const add = button("Add", finish, { className: "primary", title: "Enter" });
const cancel = button("Cancel", clear, { title: "Escape" });
const strokes = button("Several strokes", toggleStrokes, {
  title: "Each stroke adds to the selected cells, as with Shift",
});
const bar = make("div", { id: "drawing" }, status, number, add, cancel, strokes);

export function startDrawing() {
  byId("under").before(bar);
  for (const element of [add, cancel, strokes, byId("keypad")]) {
    element.addEventListener("mousedown", (event) => event.preventDefault()); // The grid keeps the keyboard.
  }
  board.addEventListener("select", show);
  board.addEventListener("drawn", onDrawn);
  board.addEventListener("enter", () => (isWaiting || number.value ? finish() : onDrawn()));
  board.addEventListener("leave", leave);
  addEventListener("keydown", onKey, { capture: true });
  store.addEventListener("view", () => {
    if (store.view) clues = { before: clues.now, now: cluesIn(store.view) };
  });
  store.addEventListener("text", () => {
    if (underWay) return; // A clue that was drawn just after a refused one must not hide the refusal.
    outcome = { words: "", isRefusal: false };
    show();
  });
}

async function commit() {
  return !number.value.trim() || finish();
}

/** @param {{tool: Tool, form: Form} | null} taken */
export function drawWith(taken) {
  leave();
  pen = taken?.tool.gesture === "none" ? null : taken;
  board.gesture = pen?.tool.gesture ?? "none";
  board.keepsStrokes = false;
  board.select([]);
}

export function isDrawing() {
  return pen !== null;
}

/** Whether a clue is begun, and not yet added. */
export function hasClue() {
  return pen !== null && board.selection.length > 0;
}

/** @param {(typed: string) => string} change What a key of the keypad does to the clue's number. */
export function retype(change) {
  if (pen?.tool.number && board.selection.length) number.value = change(number.value);
}

/** The page is ready for the next clue at once, so nothing depends on when the server replies. */
export async function finish() {
  if (!pen) return true;
  const { tool, form } = pen;
  const cells = board.selection;
  const typed = tool.number ? { ...form.typed, [tool.number]: number.value } : form.typed;
  clear();
  const cleared = board.selection;
  clues.before = clues.now;
  underWay++;
  const complaint = await store.edit("place", { tool: tool.name, cells, typed }).then(() => "", messageOf);
  underWay--;
  form.complain(complaint);
  if (complaint) {
    outcome = { words: `Not added: ${complaint}`, isRefusal: true };
    if (board.selection === cleared && tool.number) {
      isWaiting = true; // For another number, since nothing else was begun meanwhile.
      board.select(cells);
    }
  } else {
    form.fill(placesIn(tool));
    if (!outcome.isRefusal) outcome = { words: whatWent(), isRefusal: false };
  }
  show();
  return !complaint;
}

/** Drawing over a clue replaces it, or takes it away. */
function whatWent() {
  const { before, now } = clues;
  clues.before = now;
  const gone = before.filter((each) => !now.includes(each)).join("; ");
  return gone && `${now.length < before.length ? "Removed" : "Replaced"}: ${gone}. Undo brings it back.`;
}

/**
 * The settings that name cells, emptied, since they belong to one clue.
 * @param {Tool} tool
 * @returns {Typed}
 */
function placesIn(tool) {
  const inputs = tool.inputs.filter((input) => input.sort === "cells" && input.required);
  return Object.fromEntries(inputs.map((input) => [input.key, ""]));
}

/** @param {View} view */
function cluesIn(view) {
  return view.rules.flatMap((rule) =>
    (rule.items?.length ? rule.items : rule.cells.length ? [rule] : []).map(
      (row) => `${rule.label} ${row.summary}`,
    ),
  );
}

function onDrawn() {
  if (!pen) return;
  isWaiting = true;
  if (pen.tool.number || missingSetting()) show();
  else finish();
}

function missingSetting() {
  const typed = pen?.form.typed;
  return pen?.tool.inputs.find((input) => input.required && typed?.[input.key] === "")?.key;
}

/** Going on to other cells, or to another tool, adds a clue whose number is typed. */
function leave() {
  if (number.value.trim()) finish();
  number.value = "";
  isWaiting = false;
  outcome = { words: "", isRefusal: false };
}

export function clear() {
  number.value = "";
  leave();
  board.select([]);
  if (bar.contains(document.activeElement)) board.focus();
}

function toggleStrokes() {
  board.keepsStrokes = !board.keepsStrokes;
  show();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (!hasClue() || target.closest("dialog")) return;
  if (event.ctrlKey || event.metaKey || event.altKey || (isTyping(target) && target !== number)) return;
  if (event.key === "Escape") {
    event.stopPropagation(); // The tool stays in hand.
    clear();
  } else if (event.key === "Enter" && target === number) {
    finish();
  } else if (pen?.tool.number && isForNumber(event.key)) {
    event.stopPropagation();
    number.focus({ preventScroll: true }); // So the browser types the key there.
  }
}

/** @param {string} key Space picks cells, until a number is begun. */
function isForNumber(key) {
  return key === " " ? number.value !== "" : key.length === 1 || key === "Backspace";
}

function show() {
  if (hasClue()) committers.add(commit);
  else committers.delete(commit);
  const key = pen?.tool.number;
  status.textContent = outcome.words || instruction();
  status.title = status.textContent;
  bar.classList.toggle("waiting", hasClue());
  bar.classList.toggle("refused", outcome.isRefusal);
  number.hidden = !key;
  number.placeholder = number.ariaLabel = key ?? "";
  add.hidden = cancel.hidden = !pen;
  number.disabled = add.disabled = cancel.disabled = !hasClue();
  strokes.ariaPressed = String(board.keepsStrokes);
}

function instruction() {
  if (!pen) return "Digits are givens.";
  const { label, number } = pen.tool;
  if (!board.selection.length) return `Drawing: ${label}. For givens, choose "givens" or press Escape.`;
  if (missingSetting()) return `Fill in "${missingSetting()}" under ${label}, then press Add.`;
  return number ? `Type the ${number}, then Enter or Add. Escape cancels.` : "Enter or Add finishes it.";
}
