// A form for the inputs that the server describes. It knows no rule.

/** @import { Input, Typed } from "./types.js" */
import { board, namesOf } from "./board.js";
import { button, byId, dismiss, make, messageOf, notify } from "./dom.js";
import { store } from "./store.js";

const PAUSE_BEFORE_CHECKING = 350;
const REFUSED = "What you typed is not in the puzzle";

/** @type {Set<() => Promise<boolean>>} Each puts some typing into the puzzle, and says whether it could. */
export const committers = new Set();

/** Puts all that is being typed into the puzzle. It gives false if some was refused, which the page shows. */
export async function commitTyping() {
  const results = await Promise.all([...committers].map((commit) => commit()));
  await store.settled();
  return results.every(Boolean);
}

export class Form {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>} */
  #controls = new Map();
  #error = make("pre", { className: "error", role: "alert" });
  #timer = 0;
  #checks = 0;
  element = make("form", { onsubmit: (event) => event.preventDefault() });

  /**
   * @param {Input[]} inputs
   * @param {(typed: Typed) => Promise<unknown>} check Fails if the form has a mistake. It changes nothing.
   */
  constructor(inputs, check) {
    this.build(inputs);
    this.element.addEventListener("input", (event) => {
      if (!(/** @type {Element} */ (event.target).matches(".code"))) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#check(check), PAUSE_BEFORE_CHECKING);
    });
  }

  /** @param {Input[]} inputs */
  build(inputs) {
    this.#controls.clear();
    this.element.replaceChildren(...inputs.map((input) => this.#field(input)), this.#error);
    this.element.querySelector(".field:has(.code)")?.after(this.#error);
  }

  /** @returns {Typed} */
  get typed() {
    const entries = [...this.#controls].map(([key, control]) => [
      key,
      isBox(control) ? String(control.checked) : control.value,
    ]);
    return Object.fromEntries(entries);
  }

  /** @param {Typed} typed */
  fill(typed) {
    for (const [key, value] of Object.entries(typed)) {
      const control = this.#controls.get(key);
      if (control && isBox(control)) control.checked = value === "true";
      else if (control) control.value = value;
    }
  }

  /**
   * It takes the place of any check that is under way.
   * @param {string} complaint
   * @param {string} key The field under which it stands, if that is known.
   */
  complain(complaint, key = "") {
    clearTimeout(this.#timer);
    this.#checks++;
    this.#error.textContent = complaint;
    this.#controls.get(key)?.closest(".field")?.after(this.#error);
    if (complaint && this.element.matches(":focus-within")) this.#error.scrollIntoView({ block: "nearest" });
  }

  /** @param {(typed: Typed) => Promise<unknown>} check */
  async #check(check) {
    const number = ++this.#checks;
    const complaint = await check(this.typed).then(() => "", messageOf);
    if (number === this.#checks) this.complain(complaint);
  }

  /** @param {Input} input */
  #field(input) {
    const control = controlFor(input);
    control.name = input.key;
    this.#controls.set(input.key, control);
    this.fill({ [input.key]: input.value });
    const name = make("b", {}, input.key.replaceAll("_", " "));
    const help = make("span", { className: "faint" }, input.help);
    if (input.sort === "check") return make("label", { className: "field" }, control, " ", name, help);
    const line = make("span", { className: "buttons" }, control);
    if (input.sort === "cells" || input.sort === "groups") {
      const take = () => {
        const earlier = input.sort === "groups" && control.value ? `${control.value}; ` : "";
        control.value = earlier + namesOf(board.selection);
        for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
      };
      line.append(button(input.sort === "cells" ? "Use selection" : "Add selection", take));
    }
    return make("label", { className: "field" }, name, help, line);
  }
}

/** A form that shows part of the puzzle. A field counts as soon as it is left, or Enter is pressed in it. */
export class LiveForm extends Form {
  /** @type {Input[]} What the puzzle has. */
  #inputs;
  /** @type {Set<string>} The keys whose fields have typing that the puzzle does not have yet. */
  #unsent = new Set();
  /** @type {Promise<boolean> | null} The commit of just what stands in the form, if there was one. */
  #commit = null;
  #apply;

  /**
   * @param {Input[]} inputs
   * @param {(typed: Typed) => Promise<unknown>} apply
   * @param {(typed: Typed) => Promise<unknown>} check
   */
  constructor(inputs, apply, check) {
    super(inputs, check);
    this.#inputs = inputs;
    this.#apply = apply;
    this.element.className = "live";
    this.element.addEventListener("input", (event) => {
      this.#unsent.add(/** @type {HTMLInputElement} */ (event.target).name);
      this.#commit = null;
      committers.add(this.commit);
      if (byId("notice-text").textContent?.startsWith(REFUSED)) dismiss();
    });
    this.element.addEventListener("change", this.commit);
    this.element.addEventListener("focusout", this.commit);
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) this.commit();
      // Undo and redo belong to the field only while it has typing that the puzzle lacks.
      const isUnsent = this.#unsent.has(/** @type {HTMLInputElement} */ (event.target).name);
      if (isUnsent && /^[yz]$/i.test(event.key)) event.stopPropagation();
    });
  }

  /**
   * Follows the puzzle, but for the fields that are being typed in.
   * @param {Input[]} inputs
   */
  show(inputs) {
    const typing = this.#typing;
    /** @param {Input[]} all */
    const fieldsOf = (all) => JSON.stringify(all.map((each) => [each.key, each.sort, each.choices]));
    if (fieldsOf(inputs) !== fieldsOf(this.#inputs)) this.build(inputs);
    this.#inputs = inputs;
    this.fill({ ...Object.fromEntries(inputs.map((input) => [input.key, input.value])), ...typing });
  }

  commit = () => {
    if (this.#unsent.size) this.#commit ??= this.#send(this.#typing);
    return this.#commit ?? Promise.resolve(true);
  };

  get #typing() {
    return Object.fromEntries(Object.entries(this.typed).filter(([key]) => this.#unsent.has(key)));
  }

  /**
   * A size and its boxes may suit only together, but a wrong size must not hold back a title.
   * @param {Typed} typed
   */
  async #send(typed) {
    let complaint = await this.#refusalOf(typed);
    if (complaint && Object.keys(typed).length > 1) {
      const alone = Object.entries(typed).map(([key, value]) => this.#refusalOf({ [key]: value }));
      complaint = (await Promise.all(alone)).filter(Boolean).join("\n");
    }
    this.complain(complaint, [...this.#unsent][0]);
    if (!complaint) {
      if (!this.#unsent.size) committers.delete(this.commit);
      return true;
    }
    this.#commit = null;
    if (!this.element.matches(":focus-within")) {
      notify(`${REFUSED}: ${complaint}`, {}, { "Discard it": () => this.discard() });
    }
    return false;
  }

  discard() {
    this.#unsent.clear();
    committers.delete(this.commit);
    this.complain("");
    this.show(this.#inputs);
  }

  /** @param {Typed} typed */
  async #refusalOf(typed) {
    try {
      await this.#apply(typed);
    } catch (error) {
      return messageOf(error);
    }
    for (const [key, value] of Object.entries(this.typed)) {
      if (typed[key] === value) this.#unsent.delete(key);
    }
    return "";
  }
}

/** @param {Input} input */
function controlFor(input) {
  switch (input.sort) {
    case "check":
      return make("input", { type: "checkbox" });
    case "choice": {
      const others = input.choices.filter((choice) => choice !== input.default || choice === input.value);
      const options = others.map((choice) => make("option", {}, choice));
      return make("select", {}, make("option", { value: "" }, input.default), ...options);
    }
    case "code":
      return make("textarea", { className: "code", rows: 3, spellcheck: false });
    case "prose":
      return make("textarea", { rows: 2 });
    default:
      return make("input", { type: "text", autocomplete: "off", placeholder: input.default });
  }
}

/**
 * @param {Element} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
function isBox(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox";
}
