// The question that comes before anything by which work could be lost.

import { button, make } from "./dom.js";

/**
 * Whether the setter agrees. Escape is a no.
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function consents(question, yes, no) {
  const dialog = make("dialog", { id: "consent", ariaLabel: question }, make("p", {}, question));
  const refuse = button(no, () => dialog.close(), { className: "primary" });
  const agree = button(yes, () => dialog.close(yes));
  dialog.append(make("div", { className: "buttons" }, refuse, agree));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === yes);
    };
  });
}
