// Typing givens, from the keyboard or the buttons under the grid.

import { board } from "./board.js";
import { button, byId, messageOf, notify } from "./dom.js";
import { store } from "./store.js";

const MOST_BUTTONS = 25;
/** On a large grid, two figures typed this quickly make one number. */
const MILLISECONDS_FOR_A_NUMBER = 900;

let last = { number: 0, time: 0, cells: board.selection };

export function startGivens() {
  byId("board").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[0-9]$/.test(event.key)) setGiven(numberFor(Number(event.key)));
    else if (event.key === "Delete" || event.key === "Backspace") setGiven(null);
  });
  store.addEventListener("view", showKeypad);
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
  const digits = Array.from(
    { length: Math.min(highest - lowest + 1, MOST_BUTTONS) },
    (_, index) => lowest + index,
  );
  byId("keypad").replaceChildren(
    ...digits.map((digit) => button(String(digit), () => setGiven(digit), { tabIndex: -1 })),
    button("Clear", () => setGiven(null), { tabIndex: -1 }),
  );
}
