// The pane that shows the puzzle file, and saving it.

/** @import { Saved } from "./types.js" */
import { call, Refusal } from "./api.js";
import { byId, dismiss, download, inputById, messageOf, notify } from "./dom.js";
import { store } from "./store.js";

/** Typing with no longer pause than this is one step to undo. */
const MILLISECONDS_IN_A_STEP = 1000;

export function startFile() {
  const pane = inputById("text");
  let typedAt = 0;
  pane.addEventListener("input", () => {
    store.replace(pane.value, Date.now() - typedAt < MILLISECONDS_IN_A_STEP);
    typedAt = Date.now();
  });
  store.addEventListener("text", () => {
    if (pane.value !== store.text) {
      pane.value = store.text;
      typedAt = 0;
    }
    showState();
  });
  store.addEventListener("saved", showState);
  store.addEventListener("view", () => {
    byId("text-error").textContent = store.error;
    showState();
  });
  byId("save").onclick = save;
  byId("download").onclick = downloadFile;
  addEventListener("focus", () => lookAtFile().catch(() => {})); // The next edit reports a stopped server.
}

export function fileStem() {
  const title = store.view?.title.replace(/[^\p{L}\p{N}]+/gu, "-");
  return store.saved.name?.replace(/\.toml$/i, "") || title || "puzzle";
}

export async function save() {
  if (!store.saved.name) return downloadFile();
  try {
    store.markSaved(await call("save", { text: store.text, version: store.saved.version }));
    dismiss();
  } catch (error) {
    if (error instanceof Refusal && error.status === 409) offerChoice(await call("saved"));
    else notify(messageOf(error), { Download: downloadFile });
  }
}

function downloadFile() {
  download(`${fileStem()}.toml`, store.text);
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
  inputById("undo").disabled = !store.past.length;
  inputById("redo").disabled = !store.future.length;
}
