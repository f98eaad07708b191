// Talking to the server. Addresses are relative, so each holds the token.

/** @import { Answer } from "./types.js" */

/** The server's "no", with its reason. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @type {Set<(error: string, text: string) => void>} Each hears of any question that ends in an error. */
export const errorListeners = new Set();

const STOPPED =
  "The server does not answer. Your work is kept: run gridproof serve again, or download it under Export.";

/**
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(name, body, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(body), signal }).catch(
    () => {
      throw new Error(STOPPED);
    },
  );
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Refusal(isJson ? (await response.json()).error : await response.text(), response.status);
}

/**
 * @param {string} name
 * @param {object} body
 */
export async function call(name, body = {}) {
  return (await post(name, body)).json();
}

/**
 * The answers to a question, each fuller than the last. Aborting stops the search.
 * @param {string} question
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Answer>}
 */
export async function* ask(question, text, signal) {
  const { body } = await post("ask", { question, text }, signal);
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const answer = JSON.parse(line);
      if (answer.error) for (const listener of errorListeners) listener(answer.error, text);
      yield answer;
    }
  }
}
