// A clue that is switched off keeps its place in the list of clues.

/** @import { Address, Row } from "./types.js" */
import { make } from "./dom.js";

/**
 * A file keeps no place for a tile or the like while it is off, so those are listed in the order of their words.
 * @param {Row} row
 * @param {HTMLElement} line
 * @param {HTMLElement[]} items
 */
export function itemOf(row, line, items) {
  const item = make("li", {}, line, make("ul", {}, ...items));
  item.dataset.order = row.address[1] === "clues" ? "" : `${row.label} ${row.summary}`;
  sort(item.lastElementChild);
  return item;
}

/**
 * @param {HTMLElement[]} items One for each clue that is off, all at the end of the list.
 * @param {Row[]} rows Their rows.
 * @param {Map<string, {element: HTMLElement}>} lines The lines of the other clues, by address.
 */
export function putInPlace(items, rows, lines) {
  /** @param {Address} address */
  const itemAt = (address) => lines.get(String(address))?.element.parentElement;
  for (const [index, { address }] of rows.entries()) {
    const [entry, key] = address;
    const list = key ? itemAt([entry, "", 0])?.lastElementChild : null;
    const next = itemAt(address);
    if (next) next.before(items[index]);
    else list?.append(items[index]);
    sort(list);
  }
}

/** @param {Element | null | undefined} list */
function sort(list) {
  /** @param {Element} item */
  const order = (item) => item.getAttribute("data-order") ?? "";
  list?.append(
    ...[...list.children].sort((a, b) => order(a).localeCompare(order(b), "en", { numeric: true })),
  );
}
