// Runs one job at a time, in an instance of its own.
import { Core } from "./core.js";
import { RazzError } from "./error.js";
import { type Context, JOBS } from "./jobs.js";
import type { Reply, Request } from "./messages.js";
import { parentPort } from "./platform.js";
import { derive, loadFile, type Recipe } from "./recipe.js";

const MILLISECONDS_BETWEEN_REPORTS = 50;

const port = parentPort();
const files = new Map<number, number>();
let instance: Core | undefined;

function reply(message: Reply, transfer: ArrayBuffer[] = []): void {
  port.postMessage(message, transfer);
}

function reporter(): Core["onProgress"] {
  let [last, told] = [Number.NEGATIVE_INFINITY, 0];
  return (done, total) => {
    const isLast = done > told && done === total;
    if (!isLast && performance.now() - last < MILLISECONDS_BETWEEN_REPORTS) return;
    [last, told] = [performance.now(), done === total ? done : told];
    reply({ kind: "progress", done, total });
  };
}

/** Seats with one recipe share a strategy, as they would in any other language. */
function make(core: Core, recipe: Recipe, derived: Map<string, number>): number {
  const { file, ...changes } = recipe;
  if (file.bytes && !files.has(file.id)) files.set(file.id, loadFile(core, file.bytes));
  const base = files.get(file.id) ?? 0;
  if (Object.keys(changes).length === 0) return base;
  const key = JSON.stringify([file.id, changes]);
  if (!derived.has(key)) derived.set(key, derive(core, base, changes));
  return derived.get(key) ?? 0;
}

async function run(request: Request): Promise<void> {
  instance ??= await Core.create(request.module);
  const core = instance;
  core.networks ??= request.networks;
  const derived = new Map<string, number>();
  core.onProgress = reporter();
  try {
    const job = JOBS[request.name] as (context: Context, input: unknown) => unknown;
    const strategy = request.recipes.map((recipe) => (recipe ? make(core, recipe, derived) : 0));
    const progress = request.wantsProgress ? { progress: core.c.progress_function() } : {};
    const output = job({ core, progress, strategy }, request.input);
    const { bytes } = output as { bytes?: Uint8Array<ArrayBuffer> };
    reply({ kind: "result", output, memory: core.memory.byteLength }, bytes && [bytes.buffer]);
  } finally {
    for (const strategy of derived.values()) core.c.razz_strategy_free(strategy);
  }
}

port.listen((request: Request) => {
  run(request).catch((error: unknown) => {
    const own = error instanceof RazzError ? error : new RazzError(String(error), "system_error");
    reply({ kind: "error", message: own.message, code: own.code });
  });
});
