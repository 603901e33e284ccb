import { Deck } from "./cards.js";
import type { Core } from "./core.js";
import { Fetched } from "./fetched.js";
import { HandleKind } from "./handle.js";
import { Players } from "./players.js";
import type { Pool } from "./pool.js";
import { Strategies } from "./strategy.js";
import { Tables } from "./table.js";

/** All that `load` sets up, for each part of the package to use. */
export class Engine {
  readonly deck: Deck;
  readonly tables: Tables;
  readonly strategies: Strategies;
  readonly networks: Fetched<void>;
  readonly players: Players;
  readonly solutions: HandleKind;

  constructor(
    readonly core: Core,
    readonly pool: Pool,
    expert: URL,
    networks: URL,
  ) {
    this.deck = new Deck(core);
    this.tables = new Tables(core, this.deck);
    this.strategies = new Strategies(core);
    this.networks = new Fetched(networks, (bytes) => {
      core.networks = bytes;
      if (!core.c.open_networks()) throw new Error("it is damaged, or some other kind of file");
      pool.networks = bytes;
    });
    const file = new Fetched(expert, (bytes) => this.strategies.file(bytes));
    this.players = new Players(this.strategies, file, this.networks);
    this.solutions = new HandleKind("solution", 1, core.c.razz_solution_free, (_, make) => make);
  }
}
