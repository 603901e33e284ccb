import { asOptions, refuseType } from "./arguments.js";
import { Core } from "./core.js";
import { Engine } from "./engine.js";
import { cores, fileError, folderUrl, read } from "./platform.js";
import { Pool } from "./pool.js";
import { type Razz, razzOf } from "./razz.js";

export type { ActionValues, Advice, AdviceOptions, RangeAdvice, SpotOptions } from "./advice.js";
export type { Seed } from "./arguments.js";
export { type Card, type Cards, HOLES } from "./cards.js";
export type { DecideOptions } from "./decide.js";
export type { EquityOptions, EquityResult } from "./equity.js";
export { type ErrorCode, RazzError } from "./error.js";
export type { Control } from "./pool.js";
export type { Razz } from "./razz.js";
export type { Rules } from "./rules.js";
export type { SimulationOptions, SimulationResult } from "./simulate.js";
export type {
  Solution,
  SolutionNode,
  SolveMethod,
  SolveOptions,
  TreeOptions,
  TreeSize,
  ViewSolveOptions,
} from "./solve.js";
export type { Player, Strategy, Style } from "./strategy.js";
export type { Pot, Table, TableOptions, Wait } from "./table.js";
export type { Action, ByAction, Event, EventKind, Option, Verb, View } from "./view.js";

export interface LoadOptions {
  /** The folder that holds razz.wasm and the files that go with it, as a path or a URL. */
  readonly from?: string | { readonly href: string };
}

let loading: Promise<Razz> | undefined;

/** Loads the engine. Once that has worked, each later call gives the same one. */
export async function load(options?: LoadOptions): Promise<Razz> {
  const { from } = asOptions(options, ["from"]);
  if (from !== undefined && typeof from !== "string" && !(from instanceof URL)) {
    refuseType("from", "a path or a URL", from);
  }
  loading ??= start(from === undefined ? undefined : folderUrl(from)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start(folder: URL | undefined): Promise<Razz> {
  // Bundlers look for this very form, and copy the files that it names.
  const [wasm, worker, expert, networks] = folder
    ? [
        new URL("razz.wasm", folder),
        new URL("razz-worker.js", folder),
        new URL("expert.strategy", folder),
        new URL("value.networks", folder),
      ]
    : [
        new URL("./razz.wasm", import.meta.url),
        new URL("./razz-worker.js", import.meta.url),
        new URL("./expert.strategy", import.meta.url),
        new URL("./value.networks", import.meta.url),
      ];
  const module = await WebAssembly.compile(await read(wasm)).catch((cause: unknown) => {
    throw fileError(wasm, cause);
  });
  // With two at least, a short job need not wait for a long one.
  const pool = new Pool(module, worker, Math.max(2, cores()));
  return razzOf(new Engine(await Core.create(module), pool, expert, networks));
}
