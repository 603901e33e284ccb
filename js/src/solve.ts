/// <reference lib="esnext.disposable" preserve="true" />
import * as abi from "./abi.js";
import { type AdviceOptions, adviceJobOf } from "./advice.js";
import {
  asAccuracy,
  asBytes,
  asChoice,
  asInteger,
  asList,
  asOptions,
  asText,
  optional,
} from "./arguments.js";
import { asCards, type Cards } from "./cards.js";
import type { Core } from "./core.js";
import type { Engine } from "./engine.js";
import { RazzError } from "./error.js";
import { Handle } from "./handle.js";
import { here, type SolveJob, solveArguments, summaryOf } from "./jobs.js";
import { asControl, CONTROLS, type Control, unlessAborted } from "./pool.js";
import { asRules, type Rules } from "./rules.js";
import { bitsOf, frozen, getInt64, item } from "./struct.js";
import { ACTIONS, type Action, type ByAction, byAction } from "./view.js";

/**
 * "exact" solves the rest of the hand, from fifth street on. "network" solves one street, up to
 * fifth, and estimates what its endings are worth. "auto" is exact where it can be.
 */
export type SolveMethod = "auto" | "exact" | "network";

const METHODS = { auto: abi.SOLVE_AUTO, exact: abi.SOLVE_EXACT, network: abi.SOLVE_NETWORK };

export interface TreeOptions {
  readonly method?: SolveMethod;
  /** What is in already. */
  readonly pot: number;
  readonly dead?: Cards;
  readonly rules?: Partial<Rules>;
  /** What the two hands have behind. By default, enough. */
  readonly stacks?: readonly number[];
}

export interface SolveOptions extends TreeOptions, Control {
  /** As a part of the pot; by default 0.001. */
  readonly accuracy?: number;
}

export type ViewSolveOptions = Pick<SolveOptions, "method" | "accuracy"> &
  Pick<AdviceOptions, "players" | "ranges"> &
  Control;

export interface TreeSize {
  readonly decisions: number;
  /** In bytes, while solving. */
  readonly memory: number;
}

/**
 * One decision of a solution. Each list has a row for each of HOLES, and on seventh street 13 rows
 * for each, by the last card's rank from ace to king. Cards that cannot be held have nulls.
 */
export interface SolutionNode {
  readonly actor: number;
  readonly street: number;
  readonly pot: number;
  readonly legalActions: readonly Action[];
  readonly strategy: readonly ByAction<number | null>[];
  /** In chips from here on; null where illegal. */
  readonly actionValues: readonly ByAction<number | null>[];
  /** Each hand's weights on getting here. */
  readonly ranges: readonly (readonly number[])[];
}

function loading(core: Core, bytes: Uint8Array): () => number {
  return () => core.getNumber((at) => core.c.razz_solution_load(core.put(bytes), bytes.length, at));
}

/** Both players' strategies in a spot. */
export class Solution {
  /** The chips that each hand expects to win, less what it has yet to put in. */
  readonly values: readonly number[];
  /** The mean of what the two exact best responses gain, in chips. A network's has none. */
  readonly exploitability: number | null;
  readonly method: "exact" | "network";
  /** If it is of a view: the line from its start to the view's decision. */
  readonly line: string;
  readonly iterations: number;
  /** False if rake or rounding stopped it short of its accuracy. */
  readonly converged: boolean;
  readonly #core: Core;
  readonly #handle: Handle;
  #bytes: Uint8Array | undefined;

  /** @internal With a summary, the bytes are not read until a decision is asked for. */
  constructor(
    { core, solutions }: Engine,
    bytes: Uint8Array,
    known?: ReturnType<typeof summaryOf>,
  ) {
    this.#core = core;
    this.#bytes = bytes;
    this.#handle = new Handle(solutions, loading(core, bytes));
    const result = known ?? summaryOf(core, this.#handle.pointer(this));
    this.values = frozen(result.values);
    this.method = result.method === METHODS.exact ? "exact" : "network";
    this.exploitability = this.method === "exact" ? result.exploitability : null;
    this.line = result.line;
    this.iterations = result.iterations;
    this.converged = result.converged === 1;
    Object.freeze(this);
  }

  /** The decision after a line such as "r c / c". `cards` are the up-cards that it goes past. */
  at(line = "", cards?: Cards): SolutionNode {
    const core = this.#core;
    const [actions, dealt] = [asText(line, "line"), optional(cards, "cards", asCards)];
    const node = core.getStruct(abi.SolutionNode, (at) =>
      core.c.razz_solution_at(
        this.#handle.pointer(this),
        core.putText(actions),
        core.putText(dealt),
        at,
      ),
    );
    return frozen({
      actor: node.actor,
      street: node.street,
      pot: node.pot,
      legalActions: bitsOf(node.legalActions).map((action) => item(ACTIONS, action)),
      strategy: node.strategy.slice(0, node.rows).map(byAction),
      actionValues: node.actionValues.slice(0, node.rows).map(byAction),
      ranges: node.ranges.map((range) => range.slice(0, node.rows)),
    });
  }

  /** Its file, which is the same in every language. */
  save(): Uint8Array {
    if (!this.#bytes) throw new RazzError("this solution has been disposed of");
    return this.#bytes.slice();
  }

  /** Frees its memory now, and not when it is collected. */
  [Symbol.dispose](): void {
    this.#bytes = undefined;
    this.#handle.dispose();
  }
}

const TREE_OPTIONS = ["pot", "dead", "rules", "stacks", "method"] as const;

function effortOf(given: Partial<Record<string, unknown>>): Partial<abi.SolveOptions> {
  return {
    accuracy: optional(given.accuracy, "accuracy", asAccuracy),
    method: asChoice(given.method ?? "auto", "method", METHODS),
  };
}

function jobOf(core: Core, hands: unknown, given: Partial<Record<string, unknown>>): SolveJob {
  const stacks = optional(given.stacks, "stacks", (list, name) =>
    asList(list, name, [2, 2], asInteger),
  );
  // To C, that would mean enough.
  if (stacks?.every((stack) => stack === 0))
    throw new RazzError("both hands are all-in, so there is nothing to solve");
  return {
    hands: asList(hands, "hands", [2, 2], asCards),
    rules: asRules(core, given.rules ?? undefined),
    dead: optional(given.dead, "dead", asCards),
    options: {
      pot: asInteger(given.pot, "pot"),
      stacks,
      ...effortOf(given),
    },
  };
}

async function solveHands(engine: Engine, hands: unknown, options: unknown) {
  const given = asOptions(options, [...TREE_OPTIONS, "accuracy", ...CONTROLS]);
  const [job, control] = [jobOf(engine.core, hands, given), asControl(given)];
  await unlessAborted(engine.networks.get(), control);
  return engine.pool.run("solve", job, [], control);
}

async function solveView(engine: Engine, view: unknown, options: unknown) {
  const given = asOptions(options, ["players", "ranges", "method", "accuracy", ...CONTROLS]);
  const [effort, control] = [effortOf(given), asControl(given)];
  const { job, recipes } = await adviceJobOf(engine, view, given, control);
  await unlessAborted(engine.networks.get(), control);
  return engine.pool.run("solveView", { table: job, options: effort }, recipes, control);
}

/** @internal */
export async function solve(engine: Engine, spot: unknown, options: unknown): Promise<Solution> {
  const isView = typeof spot === "object" && spot !== null && "events" in spot;
  const { summary, bytes } = await (isView ? solveView : solveHands)(engine, spot, options);
  return new Solution(engine, bytes, summary);
}

/** @internal */
export function treeSize({ core }: Engine, hands: unknown, options: unknown): TreeSize {
  const job = jobOf(core, hands, asOptions(options, TREE_OPTIONS));
  return core.frame(() => {
    const [decisions, memory] = [core.allocate(8), core.allocate(8)];
    core.check(core.c.razz_tree_size(...solveArguments(here(core), job), decisions, memory));
    return frozen({
      decisions: getInt64(core.memory, decisions),
      memory: getInt64(core.memory, memory),
    });
  });
}

/** @internal */
export function loadSolution(engine: Engine, bytes: unknown): Solution {
  return new Solution(engine, new Uint8Array(asBytes(bytes, "a solution's file")));
}
