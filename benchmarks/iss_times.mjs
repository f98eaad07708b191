// Interactive Sudoku Solver's side of benchmarks/peer.py: node iss_times.mjs CHECKOUT QUESTION < tasks.jsonl
// Each line is a puzzle's text and a limit in seconds. For each it prints the answer and the seconds that it took.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";

const VERDICTS = ["none", "unique", "multiple"]; // By the number of solutions found.

const checkout = pathToFileURL(process.argv[2]).href;

const environment = await import(`${checkout}/tests/helpers/test_env.js`);
environment.ensureGlobalEnvironment();
const { SimpleSolver } = await import(`${checkout}/js/sandbox/simple_solver.js${self.VERSION_PARAM}`);
const solver = new SimpleSolver();

function check(text) {
  const start = performance.now();
  const solutions = Array.from(solver.solutions(text, 2));
  return { answer: VERDICTS[solutions.length], seconds: (performance.now() - start) / 1000 };
}

// The answer has a character for each digit of each cell: "x" for a candidate, and "." for any other.
function candidates(text) {
  const start = performance.now();
  const found = solver.trueCandidates(text);
  const seconds = (performance.now() - start) / 1000;
  return { answer: String(found).replace(/[^.]/g, "x"), seconds };
}

const question = { check, candidates }[process.argv[3]];

// This time-out stops the search and nothing else. Ending a thread would throw away the solver's compiled
// code, and the puzzles that follow would be timed cold.
function askWithinLimit(text, limit) {
  try {
    return runInNewContext("question(text)", { question, text }, { timeout: Math.ceil(limit * 1000) });
  } catch (error) {
    return { answer: error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? "unknown" : "failed", seconds: limit };
  }
}

for (const line of readFileSync(0, "utf-8").trim().split("\n")) {
  console.log(JSON.stringify(askWithinLimit(...JSON.parse(line))));
}
