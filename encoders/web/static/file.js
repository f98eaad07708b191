// Saving the puzzle file, and the offer of work that other tabs left unsaved.

/** @import { Draft } from "./drafts.js" */
/** @import { Saved } from "./types.js" */
import { call, Refusal } from "./api.js";
import { board } from "./board.js";
import { consents } from "./consent.js";
import { button, byId, dismiss, download, inputById, make, messageOf, notify } from "./dom.js";
import { hasClue } from "./drawing.js";
import { commitTyping } from "./forms.js";
import { startPane } from "./pane.js";
import { store } from "./store.js";

/** @type {Promise<void>} */
let lastSave = Promise.resolve();

export function startFile() {
  startPane();
  for (const change of ["text", "saved", "view"]) store.addEventListener(change, showState);
  board.addEventListener("select", showState);
  const offers = make("ul", { id: "drafts" });
  document.querySelector("main")?.before(offers);
  store.addEventListener("drafts", () => offers.replaceChildren(...store.otherDrafts.map(offerOf)));
  byId("save").onclick = save;
  byId("download").onclick = downloadFile;
  addEventListener("focus", () => lookAtFile().catch(() => {})); // The next edit reports a stopped server.
}

export function fileStem() {
  const title = store.view?.title.replace(/[^\p{L}\p{N}]+/gu, "-");
  return store.saved.name?.replace(/\.toml$/i, "") || title || "puzzle";
}

/** Saves wait for one another, since each needs the version that the last one wrote. */
export function save() {
  if (!store.saved.name) return downloadFile();
  lastSave = lastSave.then(saveFile).catch((error) => notify(messageOf(error), { Download: downloadFile }));
  return lastSave;
}

async function saveFile() {
  if (!(await isComplete())) return;
  const { text, saved } = store;
  if (!(await mayWrite(text, saved))) return;
  try {
    store.markSaved(await call("save", { text, version: saved.version }));
    dismiss();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
    offerChoice(await call("saved"));
  }
}

/** Whether the text has all that was typed, or the setter does without the rest. */
async function isComplete() {
  const isCommitted = await commitTyping();
  const question = "Something that you typed could not be put into the puzzle. Save the puzzle without it?";
  return isCommitted || consents(question, "Save without it", "Go back");
}

/**
 * Another puzzle, or a text with a mistake, replaces a good file only if the setter agrees.
 * @param {string} text
 * @param {Saved} saved
 */
async function mayWrite(text, saved) {
  if (store.isAnother && saved.exists && text !== saved.text) {
    const question = `${saved.name} holds a different puzzle. Save this one over it?`;
    if (!(await consents(question, "Save over it", "Go back"))) return false;
  }
  const { error } = await call("view", { text });
  if (!error || !saved.exists || (await call("view", { text: saved.text })).error) return true;
  const question = `The puzzle has a mistake:\n\n${error}\n\nSave it over ${saved.name}, which has none?`;
  return consents(question, "Save with the mistake", "Go back");
}

async function downloadFile() {
  if (!(await isComplete())) return;
  download(`${fileStem()}.toml`, store.text);
  store.copied = store.text;
}

/** @param {Draft} draft */
function offerOf(draft) {
  const time = new Date(draft.time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const report = (/** @type {unknown} */ error) => notify(messageOf(error));
  async function drop() {
    const question = `Delete the unsaved work of ${time}? It cannot be brought back.`;
    if (await consents(question, "Delete it", "Keep it")) await store.drop(draft);
  }
  return make(
    "li",
    {},
    `Another tab left unsaved work on ${time}.`,
    button("Restore", () => store.restore(draft).catch(report)),
    button("Delete", () => drop().catch(report)),
  );
}

/** A change that was made elsewhere is taken over, unless there are changes here too. */
async function lookAtFile() {
  const known = store.saved;
  /** @type {Saved} */
  const saved = await call("saved");
  if (store.saved !== known || saved.version === known.version) return; // A save may overtake the reply.
  if (!saved.exists)
    store.markSaved(saved); // The page now has the only copy.
  else if (store.text === known.text) await load(saved);
  else offerChoice(saved);
}

/** @param {Saved} saved */
function load(saved) {
  store.markSaved(saved);
  return store.replace(saved.text);
}

/** @param {Saved} saved */
function offerChoice(saved) {
  notify(`${saved.name} was changed by another program. Undo can bring back the version that you give up.`, {
    "Load that version": () => load(saved),
    "Overwrite it": () => {
      store.past.push(saved.text);
      store.markSaved(saved);
      return save();
    },
  });
}

function showState() {
  const { name, text, exists } = store.saved;
  const isSaved = store.text === text && exists;
  const title = [store.view?.title, name].filter(Boolean).join(" · ");
  byId("title").textContent = name && !isSaved ? `${title} (not saved)` : title;
  document.title = title ? `${title} · Gridproof` : "Gridproof";
  byId("save").textContent = name ? "Save" : "Download";
  inputById("undo").disabled = !store.past.length && !hasClue();
  inputById("redo").disabled = !store.future.length;
}
