// The list of tools, and the form of the one in hand.

/** @import { Tool, Typed } from "./types.js" */
import { board } from "./board.js";
import { button, byId, inputById, make, messageOf } from "./dom.js";
import { drawWith, finish, startDrawing } from "./drawing.js";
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
  byId("palette").addEventListener("keydown", moveInPalette);
  store.addEventListener("text", () => inHand?.form.complain(""));
  startDrawing();
  takeTool(null);
}

/**
 * @param {string | null} name
 * @param {Typed} settings
 */
export function takeTool(name, settings = {}) {
  const tool = tools.find((each) => each.name === name);
  inHand = tool ? { tool, form: formFor(tool) } : null;
  inHand?.form.fill(settings);
  drawWith(inHand);
  byId("tool").replaceChildren(
    make("h3", {}, tool?.label ?? "givens"),
    make("p", {}, tool?.hint ?? GIVENS_HINT),
    make("p", { className: "faint" }, tool?.about ?? ""),
    inHand?.form.element ?? "",
  );
  showPalette();
  if (tool?.gesture === "none") byId("use-tool").focus({ preventScroll: true });
  else board.focus();
}

/** @param {string} name */
export function labelOf(name) {
  return tools.find((tool) => tool.name === name)?.label;
}

/**
 * The number that differs from clue to clue is not in it, but is typed under the grid.
 * @param {Tool} tool
 */
function formFor(tool) {
  const isSwitch = tool.gesture === "none";
  /** @param {Typed} typed An expression is checked with a stand-in for the clue that is not drawn yet. */
  const check = (typed) =>
    store.tryEdit("place", {
      tool: tool.name,
      cells: isSwitch ? [] : [[1, 1]],
      typed: tool.number ? { ...typed, [tool.number]: "1" } : typed,
    });
  const switchOn = async () => {
    const before = store.text;
    const placing = store.edit("place", { tool: tool.name, cells: [], typed: form.typed });
    board.select([]);
    form.complain(
      await placing.then(() => (store.text === before ? "This rule is on already." : ""), messageOf),
    );
  };
  const settings = tool.inputs.filter((input) => input.key !== tool.number);
  const form = new Form(settings, check);
  form.element.append(
    make("button", { id: "use-tool", className: "primary" }, isSwitch ? "Switch on" : "Add"),
  );
  form.element.addEventListener("submit", isSwitch ? switchOn : finish);
  return form;
}

/**
 * The list is one stop for Tab, and the arrow keys move in it.
 * @param {KeyboardEvent} event
 */
function moveInPalette(event) {
  const from = /** @type {Element} */ (event.target);
  const [next, previous] = [from.nextElementSibling, from.previousElementSibling];
  const to = { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous }[event.key];
  if (!(to instanceof HTMLElement)) return;
  event.preventDefault();
  to.focus();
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
      tabIndex: name === null ? 0 : -1,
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
