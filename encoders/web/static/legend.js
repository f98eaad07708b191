// The legend of a puzzle file, beside its picture and its rules text. It works on a copy of the file.

/** @import { Input, Typed } from "./types.js" */
import { call } from "./api.js";
import { button, make, messageOf } from "./dom.js";

/**
 * @typedef {object} Style
 * @property {string} name
 * @property {string} kind Empty while it is undecided.
 * @property {boolean} guessed
 * @property {string} reason The sentence that it states.
 * @property {number} count
 * @property {[number, number][]} cells
 * @property {string[]} usual
 * @property {Record<string, Input[]>} inputs For each kind that fits, its settings.
 *
 * @typedef {{entry: number, words: string, reason: string}} Guess
 * @typedef {{text: string, is_read: boolean}} Sentence
 */

const DECORATION = "decoration";

export class Legend {
  element = make("div", { id: "legend-panel" });
  #conflicts = make("div", { id: "legend-conflicts", role: "alert" });
  #picture = make("div", { id: "legend-picture" });
  #prose = make("div", { id: "legend-prose" });
  #styles = make("div");
  #others = make("div");
  /** @type {Map<string, StyleRow>} They stay in place, so that nothing that is being typed is lost. */
  #rows = new Map();
  /** @type {Promise<unknown>} */
  #lastChange = Promise.resolve();
  #text;
  #lookalikes;
  #grid = { origin: 0, cell: 0 };

  /**
   * @param {string} text
   * @param {string[]} warnings
   * @param {Record<string, string[]>} lookalikes What only a link knows of its styles.
   * @param {string} original The link as it was really drawn, in SVG.
   */
  constructor(text, warnings = [], lookalikes = {}, original = "") {
    this.#text = text;
    this.#lookalikes = new Map(Object.entries(lookalikes));
    const legend = make("div", { id: "legend" }, this.#prose, this.#styles, this.#others);
    const notes = warnings.map((each) => make("li", {}, `${each[0].toUpperCase()}${each.slice(1)}.`));
    this.element.append(this.#conflicts, make("ul", { id: "legend-notes" }, ...notes), this.#picture, legend);
    if (original) {
      const drawn = make(
        "details",
        { id: "legend-original" },
        make("summary", {}, "The link as it was drawn"),
      );
      drawn.insertAdjacentHTML("beforeend", original);
      legend.prepend(drawn);
    }
  }

  async show() {
    const legend = await call("legend", { text: this.#text });
    this.#grid = legend.grid;
    this.#conflicts.replaceChildren(
      ...legend.conflicts.map((/** @type {string} */ each) => make("p", {}, each)),
    );
    this.#picture.innerHTML = legend.picture;
    this.#prose.replaceChildren(...proseOf(legend.title, legend.sentences));
    for (const style of legend.styles) this.#rowFor(style).show(style);
    this.#others.replaceChildren(...legend.guesses.map((/** @type {Guess} */ each) => this.#guessRow(each)));
    if (legend.no_rule_guessed) {
      const confirm = button("Confirm", () => this.#settle(null, true));
      this.#others.append(guessRow("No further rule", "Guessed: the rules text adds no rule.", confirm));
    }
    if (legend.stated.length) {
      this.#others.append(make("p", {}, `Also applied: ${legend.stated.join(", ")}.`));
    }
  }

  /** The file with all the changes. It fails while a row shows a choice that could not be made. */
  async result() {
    await this.#lastChange;
    for (const [name, row] of this.#rows) {
      if (await row.complaint) throw new Error(`First put right the meaning of “${name}”.`);
    }
    return this.#text;
  }

  /** @param {Style} style */
  #rowFor(style) {
    const { name } = style;
    const known = this.#rows.get(name);
    if (known) return known;
    const lookalikes = this.#lookalikes.get(name) ?? [];
    const row = new StyleRow(
      style,
      (kind, typed) => this.#change("restyle", { name, kind, typed, lookalikes }),
      () => this.#settle(name, true),
    );
    for (const event of ["pointerenter", "focusin"]) {
      row.element.addEventListener(event, () => this.#pointOut(style.cells));
    }
    this.#rows.set(name, row);
    this.#styles.append(row.element);
    return row;
  }

  /** @param {Guess} guess */
  #guessRow({ entry, words, reason }) {
    const text = this.#text;
    /** @param {boolean} isRight */
    const settle = (isRight) => this.#settle(entry, isRight, text);
    const answers = [button("Confirm", () => settle(true)), button("Remove", () => settle(false))];
    return guessRow(words, guessedFrom(reason), ...answers);
  }

  /**
   * @param {string | number | null} guess
   * @param {boolean} isRight
   * @param {string} [meantFor]
   */
  #settle(guess, isRight, meantFor) {
    this.#change("settle", { guess, is_right: isRight }, meantFor).catch((error) =>
      this.#others.append(make("pre", { className: "error", role: "alert" }, messageOf(error))),
    );
  }

  /**
   * Changes wait for one another, so that each starts from the text that the last one left.
   * @param {string} name
   * @param {object} args
   * @param {string} [meantFor] The only text that it suits, if it names an entry by its number.
   */
  #change(name, args, meantFor) {
    const done = this.#lastChange.then(async () => {
      if (meantFor && meantFor !== this.#text) return;
      this.#text = await call(name, { text: this.#text, ...args });
      await this.show();
    });
    this.#lastChange = done.catch(() => {});
    return done;
  }

  /** @param {[number, number][]} cells */
  #pointOut(cells) {
    const { origin, cell } = this.#grid;
    const squares = cells.map(([row, column]) => {
      const [x, y] = [column, row].map((each) => (each - 1 + origin) * cell);
      return `M${x} ${y}h${cell}v${cell}h${-cell}z`;
    });
    this.#picture.querySelector(".selected")?.remove();
    const path = `<path class="selected" d="${squares.join("")}"/>`;
    this.#picture.querySelector("svg")?.insertAdjacentHTML("beforeend", path);
  }
}

/** A style, with its kind and that kind's settings. */
class StyleRow {
  /** Why the last choice could not be made, if it could not. */
  complaint = Promise.resolve("");
  #error = make("pre", { className: "error", role: "alert" });
  #state = make("div", { className: "state" });
  #settings = make("div");
  #confirm;

  /**
   * @param {Style} style
   * @param {(kind: string, typed: Typed) => Promise<unknown>} choose
   * @param {() => unknown} confirm
   */
  constructor(style, choose, confirm) {
    const inputs = new Map(Object.entries(style.inputs));
    const select = kindsFor(style);
    const showSettings = () =>
      this.#settings.replaceChildren(...(inputs.get(select.value) ?? []).map(fieldFor));
    const apply = async () => {
      const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
        this.#settings.querySelectorAll("[name]")
      );
      const typed = Object.fromEntries([...controls].map((control) => [control.name, control.value]));
      this.complaint = choose(select.value, typed).then(() => "", messageOf);
      this.#error.textContent = await this.complaint;
    };
    select.onchange = () => {
      showSettings();
      apply();
    };
    this.#settings.onchange = apply;
    showSettings();
    this.#confirm = button("Confirm", confirm);
    const marks = style.count === 1 ? "1 mark" : `${style.count} marks`;
    const name = make("span", {}, make("b", {}, style.name), " ", faint(style.count ? marks : ""));
    const line = make("div", { className: "choice" }, name, select, this.#confirm);
    this.element = make("div", { className: "style" }, line, this.#state, this.#settings, this.#error);
  }

  /** @param {Style} style */
  show({ kind, guessed, reason }) {
    this.element.classList.toggle("open", guessed || !kind);
    this.#confirm.disabled = !guessed;
    if (guessed) this.#state.textContent = guessedFrom(reason);
    else if (kind === DECORATION) this.#state.textContent = "It is no rule.";
    else this.#state.textContent = kind ? "Applied." : "Not applied until you choose its meaning.";
  }
}

/** @param {Style} style */
function kindsFor({ name, kind, usual, inputs, count }) {
  /** @param {string} value */
  const option = (value) => make("option", { value }, value || "no meaning yet");
  const rare = Object.keys(inputs).filter((each) => each !== kind && !usual.includes(each));
  const select = make("select", { name, ariaLabel: `The meaning of ${name}` });
  select.append(...[...new Set(["", kind, ...usual, DECORATION])].map(option));
  // Two kinds at once, or an expression, can be shown but not chosen.
  for (const each of select.options)
    each.disabled = !["", DECORATION, ...Object.keys(inputs)].includes(each.value);
  if (rare.length) select.append(make("optgroup", { label: "Other kinds" }, ...rare.sort().map(option)));
  select.value = kind;
  if (kind && kind !== DECORATION && !count) {
    select.disabled = true;
    select.title = "The file does not tell how this was drawn. Change it under Clues.";
  }
  return select;
}

/** @param {Input} input */
function fieldFor({ key, help, sort, choices, value, default: usual }) {
  const offered = sort === "check" ? ["true", "false"] : ["", ...choices];
  const options = offered.map((each) => make("option", { value: each }, each || usual));
  const control =
    offered.length > 1 ? make("select", {}, ...options) : make("input", { type: "text", placeholder: usual });
  Object.assign(control, { name: key, value });
  return make("label", { className: "setting" }, key.replaceAll("_", " "), control, faint(help));
}

/**
 * @param {string} name
 * @param {string} state
 * @param {HTMLElement[]} answers
 */
function guessRow(name, state, ...answers) {
  const line = make("div", { className: "choice" }, make("b", {}, name), ...answers);
  return make("div", { className: "style open" }, line, make("div", { className: "state" }, state));
}

/** @param {string} reason */
function guessedFrom(reason) {
  return reason ? `Guessed from “${reason}”` : "Guessed: this is its usual meaning.";
}

/**
 * @param {string} title
 * @param {Sentence[]} sentences
 */
function proseOf(title, sentences) {
  const parts = sentences.flatMap(({ text, is_read }) => [is_read ? text : make("mark", {}, text), " "]);
  const key = sentences.every((each) => each.is_read)
    ? "Every sentence was read."
    : "The marked sentences were not read. Any of them may state a further rule.";
  return [
    make("h3", {}, title || "The rules text"),
    make("p", {}, ...parts),
    faint(sentences.length ? key : "The puzzle has no rules text."),
  ];
}

/** @param {string} text */
function faint(text) {
  return make("span", { className: "faint" }, text);
}
