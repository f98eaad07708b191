// The grid: its picture, and the cells that the mouse or the keyboard has selected.

/** @import { Cell, Grid, Tool } from "./types.js" */
import { byId } from "./dom.js";
import { store } from "./store.js";

/** A drag enters a cell only this near its middle, so that it can pass a corner diagonally. */
const REACH = 0.44;
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(one: Cell | undefined, other: Cell) => boolean} */
export const isSame = (one, other) => one?.[0] === other[0] && one[1] === other[1];
/** @param {Cell[]} cells */
export const namesOf = (cells) => cells.map(([row, column]) => `r${row}c${column}`).join(" ");

/**
 * It announces "select" whenever the selection changes, "leave" just before the user begins another,
 * "drawn" when a gesture is finished, and "enter" for that key.
 */
class Board extends EventTarget {
  /** @type {Cell[]} In the order in which they were selected. */
  selection = [];
  /** @type {Tool["gesture"]} */
  gesture = "none";
  /** Whether each stroke adds to the selection. A finger has no Shift key. */
  keepsStrokes = false;
  /** @type {Cell} */
  #cursor = [1, 1];
  /** @type {Cell | null} Where the pointer last was in a drag, in fractions of cells. */
  #pointer = null;
  /** Whether the selection is being built cell by cell, with Space. */
  #isPicking = false;
  #element = byId("board");

  constructor() {
    super();
    this.#element.addEventListener("pointerdown", (event) => this.#press(event));
    // Or taking the focus might scroll, and after a quick stroke the browser would swallow the next tap.
    for (const type of ["mousedown", "touchstart"]) {
      this.#element.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
    this.#element.addEventListener("pointermove", (event) => this.#drag(event));
    this.#element.addEventListener("pointerup", (event) => this.#release(event));
    this.#element.addEventListener("pointercancel", () => {
      this.#pointer = null;
    });
    this.#element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {string} picture An SVG from the server, in which the puzzle's texts are escaped. */
  show(picture) {
    byId("picture").innerHTML = picture;
    const viewBox = byId("picture").firstElementChild?.getAttribute("viewBox");
    byId("overlay").setAttribute("viewBox", viewBox ?? "0 0 1 1");
    this.#element.style.setProperty("--columns", String(store.view?.grid.columns ?? 0));
    this.#drawOverlay();
  }

  focus() {
    this.#element.focus({ preventScroll: true });
  }

  /** @param {Cell[]} cells */
  select(cells) {
    this.selection = cells;
    this.#cursor = cells.at(-1) ?? this.#cursor;
    this.#isPicking &&= cells.length > 0;
    this.#drawOverlay();
    this.dispatchEvent(new Event("select"));
  }

  get #grid() {
    return /** @type {Grid} */ (store.view?.grid);
  }

  /**
   * The middle of r1c1 is at [1, 1].
   * @param {PointerEvent} event
   * @returns {Cell}
   */
  #placeOf(event) {
    const box = byId("picture").getBoundingClientRect();
    const width = Number(byId("overlay").getAttribute("viewBox")?.split(" ")[2]);
    const pixels = (box.width / width) * this.#grid.cell;
    const shift = this.#grid.origin - 0.5;
    return [(event.clientY - box.top) / pixels - shift, (event.clientX - box.left) / pixels - shift];
  }

  /** @param {Cell} cell */
  #canSelect([row, column]) {
    const { rows, columns, holes } = this.#grid;
    const isForOutside = ["outside", "diagonal"].includes(this.gesture);
    if (holes.some((hole) => isSame(hole, [row, column]))) return isForOutside;
    const margin = isForOutside || this.gesture === "line" ? 1 : 0;
    return row > -margin && column > -margin && row <= rows + margin && column <= columns + margin;
  }

  /**
   * Where an arrow key leads: over any holes. At the edge, the cursor stays.
   * @param {Cell} from
   * @param {Cell} step
   */
  #next([row, column], [down, right]) {
    for (let far = 1; far <= Math.max(this.#grid.rows, this.#grid.columns); far++) {
      /** @type {Cell} */
      const cell = [row + far * down, column + far * right];
      if (this.#canSelect(cell)) return cell;
    }
    return this.#cursor;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!store.view || event.button !== 0 || !event.isPrimary) return;
    this.focus();
    this.#element.setPointerCapture(event.pointerId);
    this.#pointer = this.#placeOf(event);
    this.#isPicking = false;
    const cell = nearest(this.#pointer);
    if (!this.#adds(event)) this.#begin([]);
    this.#extend(cell);
  }

  /** @param {PointerEvent} event */
  #adds(event) {
    return this.keepsStrokes || event.shiftKey || event.ctrlKey || event.metaKey;
  }

  /** @param {Cell[]} cells */
  #begin(cells) {
    this.dispatchEvent(new Event("leave"));
    this.select(cells);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#pointer || !event.isPrimary) return;
    const [from, to] = [this.#pointer, this.#placeOf(event)];
    // A quick drag reports few places, so look at those between them too.
    const samples = Math.ceil(10 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let sample = 1; sample <= samples; sample++) {
      const [row, column] = from.map((start, axis) => start + ((to[axis] - start) * sample) / samples);
      const cell = nearest([row, column]);
      if (Math.hypot(row - cell[0], column - cell[1]) < REACH) this.#extend(cell);
    }
    this.#pointer = to;
  }

  /** @param {Cell} cell */
  #extend(cell) {
    const cells = this.selection;
    if (!this.#canSelect(cell) || isSame(cells.at(-1), cell)) return;
    if (!cells.some((each) => isSame(each, cell))) this.select([...cells, cell]);
    else if (this.gesture !== "line") this.#moveCursor(cell);
    else if (isSame(cells.at(-2), cell)) this.select(cells.slice(0, -1));
    else this.select([...cells, cell]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointer || !event.isPrimary) return;
    const [row, column] = this.#pointer;
    this.#pointer = null;
    if (this.selection.length === 1 && ["edge", "corner"].includes(this.gesture)) {
      const around = this.gesture === "edge" ? cellsAtEdge(row, column) : cellsAtCorner(row, column);
      this.select(around.filter((cell) => this.#canSelect(cell)));
    }
    if (!this.#adds(event) && this.selection.length) this.dispatchEvent(new Event("drawn"));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!store.view || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.#canSelect(this.#cursor)) this.#cursor = this.#next([1, 0], ARROWS.ArrowRight);
    const step = ARROWS[event.key];
    if (step) {
      const next = this.#next(this.#cursor, step);
      if (event.shiftKey && !this.selection.length) this.select([this.#cursor]);
      if (event.shiftKey) this.#extend(next);
      else if (this.#isPicking) this.#moveCursor(next);
      else if (!isSame(next, this.#cursor)) this.#begin([next]);
    } else if (event.key === " ") {
      if (this.#isPicking) this.#extend(this.#cursor);
      else this.#begin([this.#cursor]);
      this.#isPicking = true;
    } else if (event.key === "Enter") {
      if (!this.selection.length) this.select([this.#cursor]);
      this.dispatchEvent(new Event("enter"));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Cell} cell */
  #moveCursor(cell) {
    this.#cursor = cell;
    this.#drawOverlay();
  }

  #drawOverlay() {
    if (!store.view) return;
    const { origin, cell: size, rows, columns } = this.#grid;
    /** @param {number} index */
    const start = (index) => (origin + index - 1) * size;
    /** @type {(name: string, cell: Cell, high?: number, wide?: number) => string} */
    const box = (name, [row, column], high = 1, wide = 1) =>
      `<rect class="${name}" x="${start(column) + 3}" y="${start(row) + 3}" rx="4"
        width="${wide * size - 6}" height="${high * size - 6}"/>`;
    const parts = this.selection.map((cell) => box("selected", cell));
    if (this.gesture === "outside" || this.gesture === "diagonal") {
      for (const row of [0, rows + 1]) parts.push(box("margin", [row, 1], 1, columns));
      for (const column of [0, columns + 1]) parts.push(box("margin", [1, column], rows, 1));
    }
    if (this.gesture === "line") {
      const points = this.selection.map(([row, column]) => `${start(column + 0.5)},${start(row + 0.5)}`);
      parts.push(`<polyline class="trail" points="${points.join(" ")}"/>`);
    }
    if (this.selection.length) parts.push(box("cursor", this.#cursor));
    byId("overlay").innerHTML = parts.join("");
    byId("cursor").textContent = this.selection.length ? namesOf([this.#cursor]) : "";
  }
}

/** @type {(place: Cell) => Cell} */
function nearest([row, column]) {
  return [Math.round(row), Math.round(column)];
}

/** @type {(row: number, column: number) => Cell[]} */
function cellsAtEdge(row, column) {
  const cell = nearest([row, column]);
  const [down, right] = [row - cell[0], column - cell[1]];
  if (Math.abs(down) > Math.abs(right)) return [cell, [cell[0] + Math.sign(down), cell[1]]];
  return [cell, [cell[0], cell[1] + (right < 0 ? -1 : 1)]];
}

/** @type {(row: number, column: number) => Cell[]} */
function cellsAtCorner(row, column) {
  const [top, left] = [Math.floor(row), Math.floor(column)];
  return [
    [top, left],
    [top, left + 1],
    [top + 1, left],
    [top + 1, left + 1],
  ];
}

export const board = new Board();
