// Unsaved work. Each tab has a draft, which the server keeps. Until the server has it, the browser does.

import { call } from "./api.js";

/**
 * @typedef {object} Draft
 * @property {string} name It begins with the port of its page.
 * @property {string} text
 * @property {string} version That of the file from which it came.
 * @property {number} time When it was last changed, in seconds since 1970.
 */

export class Drafts {
  /** The name of this tab's draft. It is new at each load, so no two tabs can share it. */
  name = `${location.port}-${crypto.randomUUID()}`;
  #prefix;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();
  #changes = 0;

  /** @param {string} key It tells this puzzle's drafts from others'. */
  constructor(key) {
    this.#prefix = `${key}/`;
    navigator.locks.request(lockFor(this.name), () => new Promise(() => {})); // Held until the tab closes.
  }

  /**
   * The drafts that no open tab of this server has, newest first.
   * @param {Draft[]} onServer
   */
  async left(onServer) {
    /** @type {Draft[]} */
    const inBrowser = Object.entries(localStorage)
      .filter(([key]) => key.startsWith(this.#prefix))
      .map(([, json]) => JSON.parse(json));
    const latest = new Map([...onServer, ...inBrowser].map((draft) => [draft.name, draft]));
    const { held = [] } = await navigator.locks.query();
    return [...latest.values()]
      .filter((draft) => !held.some((lock) => lock.name === lockFor(draft.name)))
      .sort((one, other) => other.time - one.time);
  }

  /**
   * Make this the tab's draft. Calls wait for one another, so that an older text cannot arrive last.
   * @param {string | null} text Null if nothing is unsaved.
   * @param {string} version
   */
  keep(text, version) {
    const { name } = this;
    const change = ++this.#changes;
    const key = this.#prefix + name;
    const send = async () => {
      if (change !== this.#changes) return;
      await (text === null ? call("drop-draft", { name }) : call("keep-draft", { name, text, version }));
      if (change === this.#changes) localStorage.removeItem(key);
    };
    this.#lastCall = this.#lastCall.then(send).catch(() => {}); // The browser's copy stays.
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ name, text, version, time: Date.now() / 1000 }));
  }

  /** @param {string} name Another tab's draft. */
  async drop(name) {
    await this.#lastCall; // This tab may have taken over its text.
    await call("drop-draft", { name });
    localStorage.removeItem(this.#prefix + name);
  }
}

/**
 * Whether the draft's tab is closed for certain. Another server's tabs cannot be seen from here.
 * @param {Draft} draft
 */
export function isAbandoned({ name }) {
  return name === "" || name.startsWith(`${location.port}-`);
}

/**
 * The path holds the server's token, so a tab whose server has stopped counts as closed.
 * @param {string} name
 */
function lockFor(name) {
  return location.pathname + name;
}
