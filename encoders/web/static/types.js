// The shapes of what the server sends. This file holds only types.

/** @typedef {[number, number]} Cell A row and a column, from 1. The margin has 0, and one more than the last. */
/** @typedef {[number, string, number]} Address An entry of the file, and perhaps a key and an item in it. */
/** @typedef {Record<string, string>} Typed What stands in a form, by key. */

/**
 * @typedef {object} Input
 * @property {string} key
 * @property {string} help
 * @property {"text" | "code" | "prose" | "check" | "choice" | "cells" | "groups"} sort
 * @property {string[]} choices
 * @property {boolean} required
 * @property {string} default
 * @property {string} value
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} label
 * @property {string} about
 * @property {string} hint
 * @property {string[]} words Its everyday names.
 * @property {"none" | "line" | "area" | "cells" | "edge" | "corner" | "outside" | "diagonal"} gesture
 * @property {string | null} number The key that differs from clue to clue, such as a total.
 * @property {boolean} is_common
 * @property {Input[]} inputs
 */

/**
 * @typedef {object} Row A rule, or one of the clues that it lists.
 * @property {Address} address
 * @property {string} label
 * @property {string} summary
 * @property {Cell[]} cells
 * @property {Input[]} inputs
 * @property {Row[]} [items]
 * @property {string[]} [tools] Those that add items to it.
 */

/**
 * @typedef {{rows: number, columns: number, holes: Cell[], lowest: number, highest: number, origin: number,
 *   cell: number}} Grid
 */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} picture
 * @property {Grid} grid
 * @property {Input[]} inputs
 * @property {Row[]} rules
 * @property {Row[]} off Each has the address of the rule or clue above which it stands.
 * @property {string[]} undecided The names of the styles that have no meaning yet.
 */

/** @typedef {{first: number, lines: string[], frames: {caption: string, text: string, lines: number[]}[]}} Replay */

/**
 * @typedef {object} Answer
 * @property {string} [error]
 * @property {string} [verdict]
 * @property {string} [headline]
 * @property {string} [busy] What is still being worked out.
 * @property {string[]} [lines]
 * @property {string[]} [notes]
 * @property {string[]} [scope] What was guessed, not applied or not read.
 * @property {string} [stopped] What was being worked out when the search was stopped.
 * @property {string} [picture]
 * @property {string} [showing] What the picture or the replay is.
 * @property {boolean} [shows_digits] Whether the picture gives away digits.
 * @property {Replay} [replay]
 * @property {{label: string, text: string | null, then?: string}[]} [offers] Each has the whole changed file, and
 *   perhaps a question to ask about it.
 * @property {string} [copy]
 * @property {{suffix: string, base64: string}} [file]
 */

/** @typedef {{name: string | null, text: string, version: string, exists?: boolean}} Saved */

export {};
