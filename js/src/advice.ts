import * as abi from "./abi.js";
import {
  asBySeat,
  asCount,
  asInteger,
  asList,
  asNumber,
  asOptions,
  asSeed,
  asText,
  optional,
  type Seed,
  seedFrom,
} from "./arguments.js";
import { asCards } from "./cards.js";
import type { Engine } from "./engine.js";
import { RazzError } from "./error.js";
import { asPlayer } from "./players.js";
import { asControl, CONTROLS, type Control } from "./pool.js";
import { asRules, putRules, type Rules } from "./rules.js";
import type { Player } from "./strategy.js";
import { bitsOf, frozen, item } from "./struct.js";
import {
  ACTIONS,
  type Action,
  type ByAction,
  byAction,
  jsonOfView,
  type View,
  viewFromJson,
} from "./view.js";

export interface SpotOptions {
  readonly rules?: Partial<Rules>;
  /** One for each hand, before the antes. By default nobody can be all-in. */
  readonly stacks?: readonly number[];
}

export interface AdviceOptions extends Control {
  /** How everyone plays: one for all, or one for each seat. By default the expert. */
  readonly players?: Player | readonly Player[];
  /** By seat: a read such as `{ 2: "8-8-!" }`, in place of the range that its betting implies. */
  readonly ranges?: Readonly<Record<number, string>>;
  /** A tournament's, from first place. Values are then in these. */
  readonly prizes?: readonly number[];
  readonly samples?: number;
  readonly seed?: Seed | null;
}

/** The actions of one holding. An illegal one's value and interval are null. */
export interface ActionValues {
  /** The chips that each gains over giving up now. */
  readonly values: ByAction<number | null>;
  /** The half-width of that value's 95% interval. */
  readonly ci95: ByAction<number | null>;
  readonly best: Action;
  /** The others whose values cannot be told from the best's. */
  readonly close: readonly Action[];
  /** How the seat's own player would mix. */
  readonly policy: ByAction<number>;
}

export interface AdviceMethod {
  readonly method: "sampled" | "solved";
  readonly samples: number;
  readonly seed: Seed;
}

export interface Advice extends ActionValues, AdviceMethod {
  /** By seat: the chance of each of HOLES, or null for a seat that was not dealt in. */
  readonly ranges: readonly (readonly number[] | null)[];
  /** Against the live opponents' ranges. */
  readonly equity: number;
}

/** Each of an Advice's values as a list by HOLES, with null for cards that cannot be held. */
export type RangeAdvice = AdviceMethod & {
  readonly [Field in keyof ActionValues]: readonly (ActionValues[Field] | null)[];
};

/** @internal */
export function spot(
  { core, deck }: Engine,
  hands: unknown,
  line: unknown,
  options: unknown,
): View {
  const texts = asList(hands, "hands", [2, abi.MAX_SEATS], asCards);
  const count = texts.length;
  const actions = optional(line, "line", asText);
  const given = asOptions(options, ["rules", "stacks"]);
  const rules = asRules(core, given.rules ?? undefined);
  const stacks = optional(given.stacks, "stacks", (list, name) =>
    asList(list, name, [count, count], asInteger),
  );
  const json = core.getText((...out) =>
    core.c.razz_spot(
      core.putTexts(texts),
      count,
      core.putText(actions),
      putRules(core, rules),
      core.putChips(stacks),
      ...out,
    ),
  );
  return viewFromJson(deck, json);
}

function asPrizes(value: unknown, name: string): number[] {
  const prizes = asList(value, name, [1, abi.MAX_SEATS], asNumber);
  if (prizes.every((prize) => prize === 0)) throw new RazzError(`${name} must not all be 0`);
  return prizes;
}

/** @internal The view and its table, as a worker takes them. */
export async function adviceJobOf(
  engine: Engine,
  view: unknown,
  given: Partial<Record<string, unknown>>,
  control: Control,
) {
  const json = jsonOfView(engine.deck, view);
  const players = Array.isArray(given.players)
    ? asList(given.players, "players", [1, abi.MAX_SEATS], asPlayer)
    : [asPlayer(given.players ?? "expert", "players")];
  const ranges = asBySeat(given.ranges ?? undefined, "ranges", abi.MAX_SEATS, asText);
  const fields = {
    players: players.length,
    prizes: optional(given.prizes, "prizes", asPrizes),
    samples: optional(given.samples, "samples", asCount),
    ...asSeed(given.seed),
  };
  const { recipes, builtIn } = await engine.players.forWorker(players, control);
  return { job: { view: json, ranges, options: { ...fields, builtIn } }, recipes };
}

async function ask<Name extends "advise" | "adviseRange">(
  engine: Engine,
  name: Name,
  view: unknown,
  options: unknown,
) {
  const given = asOptions(options, ["players", "ranges", "prizes", "samples", "seed", ...CONTROLS]);
  const control = asControl(given);
  const { job, recipes } = await adviceJobOf(engine, view, given, control);
  return engine.pool.run<Name>(name, job, recipes, control);
}

function methodOf({ samples, seed }: { samples: number; seed: bigint }): AdviceMethod {
  return { method: samples === 0 ? "solved" : "sampled", samples, seed: seedFrom(seed) };
}

function actionValues(found: Pick<abi.Advice, keyof ActionValues>): ActionValues {
  return {
    values: byAction(found.values),
    ci95: byAction(found.ci95),
    best: item(ACTIONS, found.best),
    close: bitsOf(found.close).map((action) => item(ACTIONS, action)),
    policy: byAction(found.policy) as ByAction<number>,
  };
}

/** @internal */
export async function advise(engine: Engine, view: unknown, options: unknown): Promise<Advice> {
  const found = await ask(engine, "advise", view, options);
  const ranges = found.ranges.slice(0, (view as View).stacks.length);
  return frozen({
    ...actionValues(found),
    ranges: ranges.map((range) => (range.some((chance) => chance > 0) ? range : null)),
    equity: found.equity,
    ...methodOf(found),
  });
}

/** @internal */
export async function adviseRange(
  engine: Engine,
  view: unknown,
  options: unknown,
): Promise<RangeAdvice> {
  const found = await ask(engine, "adviseRange", view, options);
  const holes = found.best.map((best, hole) =>
    best < 0
      ? null
      : actionValues({
          values: item(found.values, hole),
          ci95: item(found.ci95, hole),
          policy: item(found.policy, hole),
          close: item(found.close, hole),
          best,
        }),
  );
  const column = <Field extends keyof ActionValues>(field: Field) =>
    holes.map((hole) => hole?.[field] ?? null);
  return frozen({
    values: column("values"),
    ci95: column("ci95"),
    best: column("best"),
    close: column("close"),
    policy: column("policy"),
    ...methodOf(found),
  });
}
