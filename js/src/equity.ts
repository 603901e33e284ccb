import * as abi from "./abi.js";
import {
  asChoice,
  asCount,
  asList,
  asOptions,
  asSeed,
  optional,
  type Seed,
  seedFrom,
} from "./arguments.js";
import { asCards, type Cards } from "./cards.js";
import type { Engine } from "./engine.js";
import { here, JOBS, type JobInput } from "./jobs.js";
import { asControl, CONTROLS } from "./pool.js";
import { frozen } from "./struct.js";

export interface EquityOptions {
  readonly dead?: Cards;
  readonly community?: Cards;
  /** "auto" is exact unless that would take long. */
  readonly method?: "auto" | "exact" | "sample";
  readonly samples?: number;
  readonly seed?: Seed | null;
}

/** Each list has one number a hand. */
export interface EquityResult {
  readonly equity: readonly number[];
  readonly win: readonly number[];
  readonly tie: readonly number[];
  /** The standard error of `equity`. */
  readonly stderr: readonly number[];
  readonly exact: boolean;
  /** These two are null if it is exact. */
  readonly samples: number | null;
  readonly seed: Seed | null;
}

const OPTIONS = ["dead", "community", "method", "samples", "seed"] as const;
const METHODS = { auto: abi.METHOD_AUTO, exact: abi.METHOD_EXACT, sample: abi.METHOD_SAMPLE };

function jobOf(hands: unknown, given: Partial<Record<string, unknown>>): JobInput<"equity"> {
  return {
    hands: asList(hands, "hands", [2, abi.MAX_SEATS], asCards),
    dead: optional(given.dead, "dead", asCards),
    community: optional(given.community, "community", asCards),
    options: {
      method: asChoice(given.method ?? "auto", "method", METHODS),
      samples: optional(given.samples, "samples", asCount),
      ...asSeed(given.seed),
    },
  };
}

function resultOf(found: abi.EquityResult, hands: number): EquityResult {
  const exact = found.samples === 0;
  return frozen({
    equity: found.equity.slice(0, hands),
    win: found.win.slice(0, hands),
    tie: found.tie.slice(0, hands),
    stderr: found.standardError.slice(0, hands),
    exact,
    samples: exact ? null : found.samples,
    seed: exact ? null : seedFrom(found.seed),
  });
}

/** @internal */
export function equity({ core }: Engine, hands: unknown, options: unknown): EquityResult {
  const job = jobOf(hands, asOptions(options, OPTIONS));
  return resultOf(JOBS.equity(here(core), job), job.hands.length);
}

/** @internal */
export async function equityAsync(
  { pool }: Engine,
  hands: unknown,
  options: unknown,
): Promise<EquityResult> {
  const given = asOptions(options, [...OPTIONS, ...CONTROLS]);
  const job = jobOf(hands, given);
  return resultOf(await pool.run("equity", job, [], asControl(given)), job.hands.length);
}
