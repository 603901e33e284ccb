import * as abi from "./abi.js";
import { asChoice, refuseType } from "./arguments.js";
import { RazzError } from "./error.js";
import { fileError, read } from "./platform.js";
import { type Control, unlessAborted } from "./pool.js";
import type { Recipe } from "./recipe.js";
import { SIMPLE_PLAYERS, type Strategies, Strategy, type StrategyFile } from "./strategy.js";

const EXPERT = -1;
const SOLVER = -2;
const NAMES = { ...SIMPLE_PLAYERS, expert: EXPERT, solver: SOLVER };

/** A strategy, or the number of a name. */
export type Checked = Strategy | number;

export function asPlayer(value: unknown, name: string): Checked {
  if (value instanceof Strategy) return value;
  if (typeof value === "function") {
    throw new TypeError(`${name} is a function, not a name or a Strategy: play it at a Table`);
  }
  if (typeof value !== "string") refuseType(name, "a player's name or a Strategy", value);
  return asChoice(value, name, NAMES);
}

/** Turns players into what the core or a worker takes, and fetches the expert when one needs it. */
export class Players {
  #fetching: Promise<StrategyFile> | undefined;
  #file: StrategyFile | undefined;
  readonly #named = new Map<number, Strategy>();

  constructor(
    private readonly strategies: Strategies,
    private readonly url: URL,
  ) {}

  async expert(): Promise<Strategy> {
    return new Strategy(this.strategies, await this.#fetch());
  }

  /** The fields of a razz_decide_options. */
  here(player: Checked): { strategy: number; builtIn: number } {
    if (typeof player !== "number") return { strategy: player.pointer, builtIn: 0 };
    if (player >= 0) return { strategy: 0, builtIn: player };
    if (!this.#file) {
      throw new RazzError("the expert has not been fetched yet: await razz.expert() first");
    }
    const changes = player === SOLVER ? { accuracy: 0 } : undefined;
    const strategy = this.#named.get(player) ?? new Strategy(this.strategies, this.#file, changes);
    this.#named.set(player, strategy);
    return this.here(strategy);
  }

  async forWorker(
    players: readonly Checked[],
    control: Control,
  ): Promise<{ recipes: (Recipe | undefined)[]; builtIn: number[] }> {
    const recipes = players.map(async (player): Promise<Recipe | undefined> => {
      if (typeof player !== "number") return player.recipe;
      if (player >= 0) return undefined;
      const { id, bytes } = await this.#fetch();
      return { file: { id, bytes }, ...(player === SOLVER && { accuracy: 0 }) };
    });
    return {
      recipes: await unlessAborted(Promise.all(recipes), control),
      builtIn: players.map((player) =>
        typeof player === "number" && player >= 0 ? player : abi.PLAYER_CALLER,
      ),
    };
  }

  #fetch(): Promise<StrategyFile> {
    this.#fetching ??= this.#load().catch((error: unknown) => {
      this.#fetching = undefined;
      throw error;
    });
    return this.#fetching;
  }

  async #load(): Promise<StrategyFile> {
    const bytes = await read(this.url);
    try {
      this.#file = this.strategies.file(bytes);
    } catch (error) {
      throw fileError(this.url, error);
    }
    return this.#file;
  }
}
