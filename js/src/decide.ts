import * as abi from "./abi.js";
import { asNumber, asObject, asOptions, optional } from "./arguments.js";
import type { Engine } from "./engine.js";
import { here, JOBS } from "./jobs.js";
import { asPlayer } from "./players.js";
import { asControl, CONTROLS } from "./pool.js";
import { item } from "./struct.js";
import { ACTIONS, type Action, jsonOfView } from "./view.js";

export interface DecideOptions {
  /** In [0, 1): the number that the bot mixes by. By default the view's own, or else a new one. */
  readonly random?: number;
}

function randomOf(view: unknown, given: unknown): { hasRandom: number; random: number } {
  const random = optional(given ?? asObject(view, "view").random, "random", asNumber);
  return { hasRandom: random === undefined ? 0 : 1, random: random ?? 0 };
}

/** @internal */
export function decide(engine: Engine, player: unknown, view: unknown, options: unknown): Action {
  const { core, deck, tables, players } = engine;
  const checked = asPlayer(player, "player");
  const { hasRandom, random } = randomOf(
    view,
    options === undefined ? undefined : asOptions(options, ["random"]).random,
  );
  const { latest } = tables;
  if (latest && latest.view === view) {
    const { strategy, builtIn } = players.here(checked);
    const action = core.getNumber((at) => {
      const fields = core.putStruct(abi.DecideOptions, { strategy, builtIn, hasRandom, random });
      return core.c.razz_table_decide(
        latest.table.pointer,
        latest.view.seat ?? abi.NO_SEAT,
        fields,
        at,
      );
    });
    return item(ACTIONS, action);
  }
  const json = jsonOfView(deck, view);
  const { strategy, builtIn } = players.here(checked);
  const job = { view: json, options: { builtIn, hasRandom, random } };
  return item(ACTIONS, JOBS.decide({ ...here(core), strategy: [strategy] }, job));
}

/** @internal */
export async function decideAsync(
  engine: Engine,
  player: unknown,
  view: unknown,
  options: unknown,
): Promise<Action> {
  const given = asOptions(options, ["random", ...CONTROLS]);
  const control = asControl(given);
  const [json, random] = [jsonOfView(engine.deck, view), randomOf(view, given.random)];
  const { recipes, builtIn } = await engine.players.forWorker(
    [asPlayer(player, "player")],
    control,
  );
  const job = { view: json, options: { builtIn: builtIn[0], ...random } };
  return item(ACTIONS, await engine.pool.run("decide", job, recipes, control));
}
