// A form for the inputs that the server describes. It knows no rule.

/** @import { Input, Typed } from "./types.js" */
import { board, namesOf } from "./board.js";
import { button, make, messageOf } from "./dom.js";

const PAUSE_BEFORE_CHECKING = 350;

export class Form {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>} */
  #controls = new Map();
  #error = make("pre", { className: "error", role: "alert" });
  #timer = 0;
  #attempts = 0;

  /**
   * @param {Input[]} inputs
   * @param {string} action The words on its button.
   * @param {(typed: Typed) => Promise<unknown>} submit
   * @param {(typed: Typed) => Promise<unknown>} check Fails as `submit` would, but changes nothing.
   */
  constructor(inputs, action, submit, check) {
    this.submit = () => this.#attempt(submit);
    const fields = inputs.map((input) => this.#field(input));
    this.element = make("form", {}, ...fields, make("button", { className: "primary" }, action));
    const code = inputs.findIndex((input) => input.sort === "code");
    this.element.insertBefore(this.#error, fields[code + 1 || fields.length] ?? this.element.lastChild);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.#controls.get(inputs[code]?.key)?.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#attempt(check), PAUSE_BEFORE_CHECKING);
    });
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

  /** @param {string} key */
  focus(key) {
    this.#controls.get(key)?.focus();
  }

  /** @param {(typed: Typed) => Promise<unknown>} action */
  async #attempt(action) {
    clearTimeout(this.#timer);
    const attempt = ++this.#attempts;
    const complaint = await action(this.typed).then(() => "", messageOf);
    if (attempt === this.#attempts) this.#error.textContent = complaint;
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
      };
      line.append(button(input.sort === "cells" ? "Use selection" : "Add selection", take));
    }
    return make("label", { className: "field" }, name, help, line);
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
