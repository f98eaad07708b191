// The puzzle file's text, which is the only truth, and its history.

/** @import { Saved, View } from "./types.js" */
/** @import { Draft } from "./drafts.js" */
import { call } from "./api.js";
import { consents } from "./consent.js";
import { messageOf, notify } from "./dom.js";
import { Drafts, isAbandoned } from "./drafts.js";

const LONGEST_HISTORY = 500;
const OVERTAKEN = "The puzzle changed meanwhile, so this edit was not made.";

/** It announces "text" as soon as the text changes, and "view" when the server has read that text. */
class Store extends EventTarget {
  text = "";
  /** @type {Saved} */
  saved = { name: null, text: "", version: "" };
  /** @type {View | null} The picture and clues of the last text that could be read. */
  view = null;
  /** Why the text cannot be read, if it cannot. */
  error = "";
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** The text that was last opened or downloaded. The setter has it elsewhere too. */
  copied = "";
  /** @type {Draft[]} What other tabs left unsaved. A change is announced as "drafts". */
  otherDrafts = [];
  /** @type {Drafts | undefined} */
  #drafts;
  #key = "";
  /** @type {string | null} The file's own puzzle, as it was when another was opened in its place. */
  #displaced = null;
  #viewed = "";
  /** @type {Promise<unknown>} */
  #lastEdit = Promise.resolve();

  /**
   * After a reload the tab has its own copy. A new tab goes on with the work of the last closed one.
   * @param {string} key
   * @param {Saved} saved
   * @param {Draft[]} onServer
   */
  async start(key, saved, onServer) {
    this.#key = key;
    this.#drafts = new Drafts(key);
    const own = JSON.parse(sessionStorage.getItem(key) ?? "null");
    sessionStorage.removeItem(key); // A duplicate of this tab must not take it for its own.
    const left = [];
    for (const draft of await this.#drafts.left(onServer)) {
      if (draft.text === saved.text && saved.exists) await this.#drafts.drop(draft.name);
      else left.push(draft);
    }
    const ownDraft = own && own.text !== own.saved.text ? { ...own, version: own.saved.version } : undefined;
    /** @type {Draft | undefined} */
    const kept = own ? ownDraft : left.find(isAbandoned);
    this.otherDrafts = left.filter(({ name }) => name !== kept?.name);
    this.saved = kept ? { ...saved, version: kept.version } : saved;
    const text = kept?.text ?? saved.text;
    if (own?.text === text) {
      this.past = own.past;
      this.future = own.future;
      this.#displaced = own.displaced ?? null;
    } else if (text !== saved.text) {
      this.past = [saved.text];
    }
    addEventListener("pagehide", () => this.#remember());
    this.dispatchEvent(new Event("drafts"));
    await this.#show(text);
    if (kept && !own) notify("Your unsaved work was restored. Undo goes back to where it began.");
    if (kept?.name !== undefined) await this.drop(kept);
  }

  /** @param {Draft} draft Another tab's, which becomes this tab's. */
  async restore(draft) {
    if (!(await this.open(draft.text))) return;
    this.copied = "";
    this.markSaved({ ...this.saved, version: draft.version });
    await this.drop(draft);
  }

  /** @param {Draft} draft */
  async drop(draft) {
    await this.#drafts?.drop(draft.name);
    this.otherDrafts = this.otherDrafts.filter((other) => other !== draft);
    this.dispatchEvent(new Event("drafts"));
  }

  /** Wait for the edits that are under way. */
  async settled() {
    await this.#lastEdit;
  }

  /** Whether this puzzle was opened in place of the file's, and that was neither undone nor saved. */
  get isAnother() {
    return this.#displaced !== null && this.past.includes(this.#displaced);
  }

  get isCurrent() {
    return this.#viewed === this.text && !this.error;
  }

  /**
   * @param {string} text
   * @param {boolean} continues Whether it belongs to the last step, as typing does.
   */
  async replace(text, continues = false) {
    if (text === this.text) return;
    if (!continues) this.past = [...this.past.slice(1 - LONGEST_HISTORY), this.text];
    this.future = [];
    await this.#show(text);
  }

  /**
   * Put another puzzle in this one's place. It tells whether it did, since the setter may keep unsaved work.
   * @param {string} text
   */
  async open(text) {
    await this.settled();
    const isSafe = [text, this.saved.text, this.copied].includes(this.text);
    const question = "This puzzle has changes that are not saved. Replace it with the other one?";
    if (!isSafe && !(await consents(question, "Replace it", "Keep my work"))) return false;
    this.copied = text;
    if (!this.isAnother && text !== this.text) this.#displaced = this.text;
    await this.replace(text);
    return true;
  }

  /**
   * Edits wait for one another, so that each starts from the text that the last one left.
   * @param {string} name
   * @param {object} args
   * @param {() => boolean} suits Whether it still fits when its turn comes, if it names a clue by its place.
   */
  edit(name, args, suits = () => true) {
    const done = this.#lastEdit.then(async () => {
      const before = this.text;
      if (!suits()) throw new Error(OVERTAKEN);
      const text = await this.tryEdit(name, args);
      if (this.text !== before) throw new Error(OVERTAKEN);
      await this.replace(text);
    });
    this.#lastEdit = done.catch(() => {});
    return done;
  }

  /**
   * The text that an edit would give. Nothing is changed.
   * @param {string} name
   * @param {object} args
   * @returns {Promise<string>}
   */
  tryEdit(name, args) {
    return call("edit", { text: this.text, name, arguments: args });
  }

  undo() {
    this.#lastEdit = this.#lastEdit.then(() => this.#move(this.past, this.future));
  }

  redo() {
    this.#lastEdit = this.#lastEdit.then(() => this.#move(this.future, this.past));
  }

  /** @param {Saved} saved */
  markSaved(saved) {
    this.saved = saved;
    this.#displaced = null;
    this.dispatchEvent(new Event("saved"));
    this.#keepDraft();
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  async #move(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    await this.#show(text);
  }

  /** @param {string} text */
  async #show(text) {
    this.text = text;
    this.dispatchEvent(new Event("text"));
    this.#keepDraft();
    const reply = await call("view", { text }).catch((error) => ({ error: messageOf(error) }));
    if (this.text !== text) return;
    this.#viewed = text;
    this.error = reply.error ?? "";
    if (!this.error) this.view = reply;
    this.dispatchEvent(new Event("view"));
  }

  #keepDraft() {
    this.#drafts?.keep(this.text === this.saved.text ? null : this.text, this.saved.version);
  }

  #remember() {
    const own = { name: this.#drafts?.name, text: this.text, saved: this.saved, past: [], future: [] };
    // The history may not fit in the browser's store, so the text goes in first.
    sessionStorage.setItem(this.#key, JSON.stringify(own));
    const history = { past: this.past, future: this.future, displaced: this.#displaced };
    sessionStorage.setItem(this.#key, JSON.stringify({ ...own, ...history }));
  }
}

export const store = new Store();
