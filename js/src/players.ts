import * as abi from "./abi.js";
import { asChoice, refuseType } from "./arguments.js";
import { RazzError } from "./error.js";
import type { Fetched } from "./fetched.js";
import { type Control, unlessAborted } from "./pool.js";
import type { Recipe } from "./recipe.js";
import { SIMPLE_PLAYERS, type Strategies, Strategy, type StrategyFile } from "./strategy.js";

const EXPERT = -1;
const SOLVER = -2;
const MASTER = -3;
const NAMES = { ...SIMPLE_PLAYERS, expert: EXPERT, solver: SOLVER, master: MASTER };
const SEARCHES: Readonly<Record<number, Omit<Recipe, "file">>> = {
  [SOLVER]: { search: { accuracy: 0, street: 6 } },
  [MASTER]: { search: { accuracy: 0, street: 3 } },
};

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

/** Turns players into what the core or a worker takes, and fetches the files that they need. */
export class Players {
  readonly #named = new Map<number, Strategy>();

  constructor(
    private readonly strategies: Strategies,
    private readonly file: Fetched<StrategyFile>,
    private readonly networks: Fetched<unknown>,
  ) {}

  async expert(): Promise<Strategy> {
    const [file] = await Promise.all([this.file.get(), this.networks.get()]);
    return new Strategy(this.strategies, file);
  }

  /** The fields of a razz_decide_options. */
  here(player: Checked): { strategy: number; builtIn: number } {
    if (typeof player !== "number") return { strategy: player.pointer, builtIn: 0 };
    if (player >= 0) return { strategy: 0, builtIn: player };
    const file = this.file.value;
    if (!file) {
      throw new RazzError("the expert has not been fetched yet: await razz.expert() first");
    }
    const strategy =
      this.#named.get(player) ?? new Strategy(this.strategies, file, SEARCHES[player]);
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
      const { id, bytes } = await this.file.get();
      return { file: { id, bytes }, ...SEARCHES[player] };
    });
    // A strategy may search, and advice between two of them does.
    const hasStrategy = players.some((player) => typeof player !== "number" || player < 0);
    const [found] = await unlessAborted(
      Promise.all([Promise.all(recipes), hasStrategy && this.networks.get()]),
      control,
    );
    return {
      recipes: found,
      builtIn: players.map((player) =>
        typeof player === "number" && player >= 0 ? player : abi.PLAYER_CALLER,
      ),
    };
  }
}
