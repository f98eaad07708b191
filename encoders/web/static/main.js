// Starts the page's parts, and handles its tabs and shortcuts.

import { call } from "./api.js";
import { startClues } from "./clues.js";
import { byId, dismiss, messageOf, notify } from "./dom.js";
import { clear as dropClue, hasClue } from "./drawing.js";
import { save, startFile } from "./file.js";
import { committers } from "./forms.js";
import { startGivens } from "./givens.js";
import { startOpener } from "./opener.js";
import { startRequests } from "./requests.js";
import { store } from "./store.js";
import { startTools, takeTool } from "./tools.js";
import { showPicture, startVerdict } from "./verdict.js";

/** @param {Element} chosen */
function showTab(chosen) {
  for (const tab of byId("tabs").children) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
  }
  showPicture();
}

function undo() {
  if (hasClue()) dropClue();
  else store.undo();
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("dialog")) return;
  const isTyping = target.matches("textarea, input[type=text], input[type=search]");
  const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const undoesFile = !isTyping || target.matches("#text, #number, .live *");
  if (command === "s") save();
  else if (undoesFile && command === "z" && !event.shiftKey) undo();
  else if (undoesFile && (command === "y" || command === "z")) store.redo();
  else if (event.key === "/" && !isTyping) byId("search").focus();
  else if (event.key === "Escape" && !isTyping) takeTool(null);
  else if (event.key === "Escape") byId("board").focus();
  else return;
  event.preventDefault();
}

for (const tab of byId("tabs").children) tab.addEventListener("click", () => showTab(tab));
showTab(byId("tab-clues"));
addEventListener("keydown", onShortcut);
addEventListener("beforeunload", (event) => {
  if (committers.size) event.preventDefault(); // A draft holds only what is in the text.
});
store.addEventListener("text", dismiss);
byId("undo").onclick = undo;
byId("redo").onclick = () => store.redo();

try {
  const { key, saved, drafts, tools, examples } = await call("start");
  startTools(tools);
  startGivens();
  startClues();
  startVerdict();
  startRequests();
  startFile();
  startOpener(examples);
  await store.start(key, saved, drafts);
  if (store.error) showTab(byId("tab-file"));
} catch (error) {
  notify(messageOf(error));
}
