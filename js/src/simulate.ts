import * as abi from "./abi.js";
import {
  asBySeat,
  asCount,
  asFlag,
  asInteger,
  asList,
  asOptions,
  asSeed,
  optional,
  type Seed,
  seedFrom,
} from "./arguments.js";
import { asCards, type Cards } from "./cards.js";
import type { Engine } from "./engine.js";
import { asPlayer } from "./players.js";
import { asControl, CONTROLS, type Control } from "./pool.js";
import { asRules, type Rules } from "./rules.js";
import { frozen } from "./struct.js";

export interface SimulationOptions extends Control {
  readonly rules?: Partial<Rules>;
  /** One for each player. By default nobody can be all-in. */
  readonly stacks?: readonly number[];
  readonly seed?: Seed | null;
  /** Plays each deal again with the players in each seat, which narrows the intervals. */
  readonly duplicate?: boolean;
  /** The number of the first hand, for sharing one seed's run among several calls. */
  readonly firstHand?: number;
  /** By player: their first cards, such as `{ 0: "(A2)3" }`. */
  readonly cards?: Readonly<Record<number, Cards>>;
}

/** Each list has one number a player. */
export interface SimulationResult {
  readonly hands: number;
  readonly seed: Seed;
  readonly actions: number;
  readonly showdowns: number;
  readonly rake: number;
  readonly net: readonly number[];
  readonly bigBetsPer100: readonly number[];
  /** The half-width of that rate's 95% interval. */
  readonly ci95: readonly number[];
  /** In big bets per 100 hands; null for a duplicate match. */
  readonly stdDev: readonly number[] | null;
  /** These three count hands. */
  readonly entered: readonly number[];
  readonly reachedShowdown: readonly number[];
  readonly won: readonly number[];
}

const OPTIONS = [
  "rules",
  "stacks",
  "seed",
  "duplicate",
  "firstHand",
  "cards",
  ...CONTROLS,
] as const;

/** @internal */
export async function simulate(
  engine: Engine,
  lineup: unknown,
  hands: unknown,
  options: unknown,
): Promise<SimulationResult> {
  const players = asList(lineup, "players", [2, abi.MAX_SEATS], asPlayer);
  const count = players.length;
  const given = asOptions(options, OPTIONS);
  const control = asControl(given);
  const rules = asRules(engine.core, given.rules ?? undefined);
  const cards = asBySeat(given.cards ?? undefined, "cards", count, asCards);
  const fields = {
    hands: asInteger(hands, "hands"),
    firstHand: optional(given.firstHand, "firstHand", asInteger),
    stacks: optional(given.stacks, "stacks", (list, name) =>
      asList(list, name, [count, count], asCount),
    ),
    duplicate: asFlag(given.duplicate ?? false, "duplicate") ? 1 : 0,
    players: count,
    ...asSeed(given.seed),
  };
  const { recipes, builtIn } = await engine.players.forWorker(players, control);
  const found = await engine.pool.run(
    "simulate",
    { rules, cards, options: { ...fields, builtIn } },
    recipes,
    control,
  );
  return frozen({
    hands: found.hands,
    seed: seedFrom(found.seed),
    actions: found.actions,
    showdowns: found.showdowns,
    rake: found.rake,
    net: found.net.slice(0, count),
    bigBetsPer100: found.bigBetsPer100.slice(0, count),
    ci95: found.ci95.slice(0, count),
    stdDev: fields.duplicate ? null : found.stdDev.slice(0, count),
    entered: found.entered.slice(0, count),
    reachedShowdown: found.reachedShowdown.slice(0, count),
    won: found.won.slice(0, count),
  });
}
