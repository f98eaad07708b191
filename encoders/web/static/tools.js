// The list of tools, and the form of the one in hand.

/** @import { Tool, Typed } from "./types.js" */
import { board } from "./board.js";
import { button, byId, inputById, make } from "./dom.js";
import { Form } from "./forms.js";
import { store } from "./store.js";

const GIVENS_HINT =
  "Click a cell and type a digit. Delete clears it. The clues on a cell light up in the list.";

/** @type {Tool[]} */
let tools = [];
/** @type {{tool: Tool, form: Form} | null} Without a tool, the grid takes givens. */
let inHand = null;

/** @param {Tool[]} all */
export function startTools(all) {
  tools = all;
  byId("search").addEventListener("input", showPalette);
  byId("search").addEventListener("keydown", (event) => {
    const [best] = matching();
    if (event.key !== "Enter" || !best) return;
    event.preventDefault(); // Or the key would also press the button that gets the focus.
    inputById("search").value = "";
    takeTool(best.name);
  });
  board.addEventListener("drawn", useTool);
  takeTool(null);
}

export function hasTool() {
  return inHand !== null && inHand.tool.gesture !== "none";
}

/**
 * @param {string | null} name
 * @param {Typed} settings
 */
export function takeTool(name, settings = {}) {
  const tool = tools.find((each) => each.name === name);
  inHand = tool ? { tool, form: formFor(tool) } : null;
  inHand?.form.fill(settings);
  board.gesture = tool?.gesture ?? "none";
  board.select([]);
  byId("tool").replaceChildren(
    make("h3", {}, tool?.label ?? "givens"),
    make("p", {}, tool?.hint ?? GIVENS_HINT),
    make("p", { className: "faint" }, tool?.about ?? ""),
    inHand?.form.element ?? "",
  );
  showPalette();
  if (tool?.gesture === "none") inHand?.form.element.querySelector("button")?.focus();
  else board.focus();
}

/** @param {string} name */
export function labelOf(name) {
  return tools.find((tool) => tool.name === name)?.label;
}

/** @param {Tool} tool */
function formFor(tool) {
  /** @param {Typed} typed */
  const placing = (typed) => ({ tool: tool.name, cells: board.selection, typed });
  /** @param {Typed} typed */
  const submit = async (typed) => {
    const selection = board.selection;
    await store.edit("place", placing(typed));
    if (board.selection !== selection) return; // The next clue is being drawn already.
    if (tool.number) form.fill({ [tool.number]: "" });
    board.select([]);
    board.focus();
  };
  const action = tool.gesture === "none" ? "Switch on" : "Add";
  const form = new Form(tool.inputs, action, submit, (typed) => store.tryEdit("place", placing(typed)));
  return form;
}

/** A gesture adds its clue at once, unless the form still needs a number or the like. */
function useTool() {
  if (!inHand || !hasTool()) return;
  const { tool, form } = inHand;
  const missing = tool.inputs.find(
    (each) => (each.required || each.key === tool.number) && !form.typed[each.key],
  );
  if (missing) form.focus(missing.key);
  else form.submit();
}

/** Those whose name begins with the words come first, and those that only mention them last. */
function matching() {
  const words = inputById("search").value.trim().toLowerCase().replaceAll(" ", "-");
  if (!words) return tools;
  /** @param {Tool} tool */
  const texts = (tool) =>
    [tool.label, ...tool.words, tool.about].map((text) => text.toLowerCase().replaceAll(" ", "-"));
  const first = tools.filter((tool) => texts(tool)[0].startsWith(words));
  const named = tools.filter((tool) =>
    texts(tool)
      .slice(0, -1)
      .some((text) => text.includes(words)),
  );
  const mentioning = tools.filter((tool) => texts(tool).some((text) => text.includes(words)));
  return [...new Set([...first, ...named, ...mentioning])];
}

function showPalette() {
  /** @type {(label: string, name: string | null, title: string) => HTMLElement} */
  const choice = (label, name, title) =>
    button(label, () => takeTool(name), {
      className: "tool",
      title,
      ariaPressed: String(name === (inHand?.tool.name ?? null)),
    });
  const found = matching();
  const scrolled = byId("palette").scrollTop;
  byId("palette").replaceChildren(
    choice("givens", null, "Escape"),
    ...found.map((tool) => choice(tool.label, tool.name, tool.about)),
    found.length
      ? ""
      : make("p", { className: "faint" }, "No rule matches. The custom tool states any rule."),
  );
  byId("palette").scrollTop = scrolled;
}
