// A clue that is switched off keeps its place in the list of clues.

/** @import { Address } from "./types.js" */

/**
 * @param {HTMLElement[]} items One for each clue that is off, all at the end of the list.
 * @param {Address[]} places For each, the rule or clue above which it stands.
 * @param {Map<string, {element: HTMLElement}>} lines The lines of the other clues, by address.
 */
export function putInPlace(items, places, lines) {
  /** @param {Address} address */
  const itemAt = (address) => lines.get(String(address))?.element.parentElement;
  for (const [index, [entry, key, item]] of places.entries()) {
    const next = itemAt([entry, key, item]);
    if (next) next.before(items[index]);
    else if (key) itemAt([entry, "", 0])?.lastElementChild?.append(items[index]);
  }
}
