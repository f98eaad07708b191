// Typing givens, and the keypad under the grid, which types a clue's number instead while one is drawn.

import { board } from "./board.js";
import { button, byId, messageOf, notify } from "./dom.js";
import { isDrawing, retype } from "./drawing.js";
import { store } from "./store.js";

const MOST_BUTTONS = 25;
/** On a large grid, two figures typed this quickly make one number. */
const MILLISECONDS_FOR_A_NUMBER = 900;

/** Which keys the keypad has. A key that was replaced under a finger would miss its tap. */
let keysShown = "";
let last = { number: 0, time: 0, cells: board.selection };

export function startGivens() {
  byId("board").addEventListener("keydown", (event) => {
    if (isDrawing() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[0-9]$/.test(event.key)) setGiven(numberFor(Number(event.key)));
    else if (event.key === "Delete" || event.key === "Backspace") setGiven(null);
  });
  store.addEventListener("view", showKeypad);
  board.addEventListener("select", showKeypad);
}

/** @param {number} figure */
function numberFor(figure) {
  const joined = last.number * 10 + figure;
  const continues = last.cells === board.selection && Date.now() - last.time < MILLISECONDS_FOR_A_NUMBER;
  const number = continues && joined <= (store.view?.grid.highest ?? 0) ? joined : figure;
  last = { number, time: Date.now(), cells: board.selection };
  return number;
}

/** @param {number | null} digit */
function setGiven(digit) {
  if (!board.selection.length) return;
  store.edit("set_givens", { cells: board.selection, digit }).catch((error) => notify(messageOf(error)));
}

function showKeypad() {
  const { lowest = 1, highest = 0 } = store.view?.grid ?? {};
  const keys = isDrawing() ? "number" : `${lowest}-${highest}`;
  if (keys === keysShown) return;
  keysShown = keys;
  byId("keypad").replaceChildren(...(isDrawing() ? numberKeys() : givenKeys(lowest, highest)));
}

/** @type {(lowest: number, highest: number) => HTMLElement[]} */
function givenKeys(lowest, highest) {
  const length = Math.min(highest - lowest + 1, MOST_BUTTONS);
  const digits = Array.from({ length }, (_, index) => lowest + index);
  return [
    ...digits.map((digit) => key(String(digit), () => setGiven(digit))),
    key("Clear", () => setGiven(null)),
  ];
}

function numberKeys() {
  return [
    ...[..."1234567890"].map((figure) => key(figure, () => retype((typed) => typed + figure))),
    key("Space", () => retype((typed) => `${typed} `)),
    key("Clear", () => retype(() => "")),
  ];
}

/** @type {(label: string, action: () => void) => HTMLElement} */
function key(label, action) {
  return button(label, action, { tabIndex: -1 });
}
