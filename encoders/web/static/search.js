// One question at a time. Its answers count only for the text that it was asked about.

/** @import { Answer } from "./types.js" */
import { ask } from "./api.js";
import { button, make, messageOf } from "./dom.js";
import { store } from "./store.js";

export class Search {
  #controller = new AbortController();
  #show;
  /** @type {Answer} */
  #last = {};
  #began = 0;

  /** @param {(answer: Answer) => void} show */
  constructor(show) {
    this.#show = show;
    store.addEventListener("text", () => this.cancel());
  }

  /** @param {string} question */
  async start(question) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#began = Date.now();
    this.#report({ busy: "Searching" });
    try {
      for await (const answer of ask(question, store.text, signal)) {
        if (signal.aborted) return;
        this.#report(answer);
      }
      if (!signal.aborted && this.#last.busy) this.#stop();
    } catch (error) {
      if (!signal.aborted) this.#report({ error: messageOf(error) });
    }
  }

  cancel() {
    this.#controller.abort();
  }

  /**
   * What is being done, for how long, and a button that stops it.
   * @param {string} busy
   */
  progress(busy) {
    const words = make("span", { className: "faint", ariaHidden: "true" }, `${busy}…`);
    const timer = setInterval(() => {
      if (!words.isConnected) clearInterval(timer);
      words.textContent = `${busy}… ${Math.round((Date.now() - this.#began) / 1000)} s`;
    }, 1000);
    return make(
      "span",
      { className: "buttons" },
      words,
      button("Stop", () => this.#stop()),
    );
  }

  /** What was found so far is still true. */
  #stop() {
    this.cancel();
    const headline = this.#last.headline ?? "stopped, so nothing is proved";
    this.#report({ ...this.#last, busy: undefined, stopped: this.#last.busy, headline });
  }

  /** @param {Answer} answer */
  #report(answer) {
    this.#last = answer;
    this.#show(answer);
  }
}

/** @param {Answer} answer */
export function paragraphsOf(answer) {
  const paragraphs = (/** @type {string[] | undefined} */ lines, className = "") =>
    (lines ?? []).map((line) => make("p", { className }, line.charAt(0).toUpperCase() + line.slice(1)));
  const unfinished = answer.stopped ? [`Stopped while ${answer.stopped.toLowerCase()}.`] : [];
  return [
    ...paragraphs(unfinished, "warning"),
    ...paragraphs(answer.notes, "warning"),
    // A clash is the most pressing. Otherwise the verdict's scope must be in sight before any long list.
    ...paragraphs(answer.verdict === "none" ? answer.lines : []),
    ...paragraphs(answer.scope, "scope"),
    ...paragraphs(answer.verdict === "none" ? [] : answer.lines),
  ];
}
