// Interactive Sudoku Solver's side of benchmarks/peer.py: node iss_times.mjs CHECKOUT SECONDS < puzzles.jsonl
// For each line, a puzzle's text as JSON, it prints the seconds to the verdict and the solutions seen (up to 2).
import { once } from "node:events";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

const WARM_UP = ".AntiKnight.Cage~10~R1C1~R1C2";

async function startSolver(checkout) {
  const worker = new Worker(new URL(import.meta.url), { workerData: pathToFileURL(checkout).href });
  await once(worker, "message");
  return worker;
}

async function timeAll(checkout, limit) {
  let worker = await startSolver(checkout);
  for await (const line of createInterface({ input: process.stdin })) {
    worker.postMessage(JSON.parse(line));
    try {
      const [answer] = await once(worker, "message", { signal: AbortSignal.timeout(limit * 1000) });
      console.log(JSON.stringify(answer));
    } catch (error) {
      if (error.name !== "AbortError") throw error;
      console.log(JSON.stringify({ seconds: null }));
      await worker.terminate();
      worker = await startSolver(checkout);
    }
  }
  await worker.terminate();
}

async function serve(checkout) {
  const environment = await import(`${checkout}/tests/helpers/test_env.js`);
  environment.ensureGlobalEnvironment();
  const { SimpleSolver } = await import(`${checkout}/js/sandbox/simple_solver.js${self.VERSION_PARAM}`);
  const solver = new SimpleSolver();
  for (let round = 0; round < 30; round++) solver.countSolutions(WARM_UP, 2);
  parentPort.on("message", text => {
    const start = performance.now();
    const solutions = Array.from(solver.solutions(text, 2)).length;
    parentPort.postMessage({ seconds: (performance.now() - start) / 1000, solutions });
  });
  parentPort.postMessage("warm");
}

await (isMainThread ? timeAll(process.argv[2], Number(process.argv[3])) : serve(workerData));
