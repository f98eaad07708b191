// Small helpers for elements. A string always becomes text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(label, action, properties = {}) {
  return make("button", { type: "button", onclick: () => action(), ...properties }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Element} element */
export function isTyping(element) {
  return element.matches("textarea, input[type=text], input[type=search]");
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A message that stays until it is dismissed, or the puzzle changes.
 * @param {string} text
 * @param {Record<string, () => unknown>} choices
 * @param {Record<string, () => unknown>} closing The last button.
 */
export function notify(text, choices = {}, closing = { Dismiss: () => {} }) {
  const buttons = Object.entries({ ...choices, ...closing }).map(([label, action]) =>
    button(label, () => {
      dismiss();
      action();
    }),
  );
  byId("notice-text").textContent = text;
  byId("notice-buttons").replaceChildren(...buttons);
  byId("notice").hidden = false;
}

export function dismiss() {
  byId("notice").hidden = true;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
