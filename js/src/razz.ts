import {
  type Advice,
  type AdviceOptions,
  advise,
  adviseRange,
  type RangeAdvice,
  type SpotOptions,
  spot,
} from "./advice.js";
import { asInt32, asText } from "./arguments.js";
import { type Card, type Cards, HOLES } from "./cards.js";
import { type DecideOptions, decide, decideAsync } from "./decide.js";
import type { Engine } from "./engine.js";
import { type EquityOptions, type EquityResult, equity, equityAsync } from "./equity.js";
import type { Control } from "./pool.js";
import { asRules, completeRules, type Rules } from "./rules.js";
import { type SimulationOptions, type SimulationResult, simulate } from "./simulate.js";
import {
  loadSolution,
  type Solution,
  type SolveOptions,
  solve,
  type TreeOptions,
  type TreeSize,
  treeSize,
  type ViewSolveOptions,
} from "./solve.js";
import type { Player, Strategy } from "./strategy.js";
import type { Table, TableOptions } from "./table.js";
import { type Action, jsonOfView, type View, viewFromJson } from "./view.js";

/** The engine. Whatever gives a promise, but for `expert`, runs in a worker. */
export interface Razz {
  readonly version: string;
  readonly HOLES: readonly string[];
  /** The instruction set in use: "simd128". */
  backend(): string;
  /** The size of the module's memory on this thread, in bytes. It never shrinks. */
  memory(): number;

  /** Reads cards as people type them. Each must have its suit. */
  parseCards(cards: Cards): Card[];
  /** The best low in 5 to 7 cards, from 1 (5-4-3-2-A) to 6175. Suits may be left out. */
  evaluate(cards: Cards): number;
  /** Orders boards of one size, 1 to 4 cards. Lower is better. */
  evaluateBoard(cards: Cards): number;
  /** `evaluate` for rows of `width` ids, end to end. An id is 4 * rank + suit: 2c is 0, As is 51. */
  evaluateBatch(ids: Uint8Array, width: number): Uint16Array;
  /** Such as "7-5-4-2-A". */
  describe(low: number): string;

  /** For 2 to 8 hands, each written as "A23", "(xx)8" or "([A-8][A-8]!)5". */
  equity(hands: readonly Cards[], options?: EquityOptions): EquityResult;
  equityAsync(hands: readonly Cards[], options?: EquityOptions & Control): Promise<EquityResult>;

  /** Checks them, and fills in the defaults. */
  rules(rules?: Partial<Rules>): Rules;
  table(rules?: Partial<Rules>, options?: TableOptions & { readonly dealer?: "auto" }): Table;
  table(rules: Partial<Rules>, options: TableOptions): Table<number | null>;
  /** From `table.save()`, in any language. For a manual dealer, write `restoreTable<number | null>`. */
  restoreTable<Seat extends number | null = number>(saved: string): Table<Seat>;

  /** Fetched on first use, with the value networks. */
  expert(): Promise<Strategy>;
  loadStrategy(file: Uint8Array | ArrayBuffer): Strategy;
  /** What a bot does at a view whose seat is to act. */
  decide(player: Player, view: View, options?: DecideOptions): Action;
  decideAsync(player: Player, view: View, options?: DecideOptions & Control): Promise<Action>;

  simulate(
    players: readonly Player[],
    hands: number,
    options?: SimulationOptions,
  ): Promise<SimulationResult>;

  /** The view of the seat to act after a line such as "c f r". The hands are listed clockwise. */
  spot(hands: readonly Cards[], line?: string, options?: SpotOptions): View;
  /** Values each action of the view's seat, which is to act. */
  advise(view: View, options?: AdviceOptions): Promise<Advice>;
  /** The same for every two hole cards, up to sixth street, from anyone's view. */
  adviseRange(view: View, options?: AdviceOptions): Promise<RangeAdvice>;

  /** A hand between two, from the start of a street's betting. */
  solve(hands: readonly Cards[], options: SolveOptions): Promise<Solution>;
  /** The street that a view with two live players is on, between the ranges that its betting implies. */
  solve(view: View, options?: ViewSolveOptions): Promise<Solution>;
  /** What solving would take, found without allocating it. */
  treeSize(hands: readonly Cards[], options: TreeOptions): TreeSize;
  loadSolution(file: Uint8Array | ArrayBuffer): Solution;

  /** From and to the JSON that the other languages read and write, in which cards are numbers. */
  viewFromJson(text: string): View;
  viewToJson(view: View): string;
}

/** @internal */
export function razzOf(engine: Engine): Razz {
  const { core, deck, tables } = engine;
  const { c } = core;
  const migrated = (json: string) =>
    core.getText((...out) => c.razz_view_migrate(...core.putJson(json), ...out));
  return Object.freeze<Razz>({
    version: core.string(c.razz_version()),
    HOLES,
    backend: () => core.getText(c.razz_backend),
    memory: () => core.memory.byteLength,
    parseCards: (cards) => Array.from(deck.ids(cards), (id) => deck.nameOf(id) as Card),
    evaluate: (cards) => deck.rank(cards, c.razz_evaluate),
    evaluateBoard: (cards) => deck.rank(cards, c.razz_evaluate_board),
    evaluateBatch: (ids, width) => deck.rankRows(ids, width),
    describe: (low) => core.getText((...out) => c.razz_describe(asInt32(low, "low"), ...out)),
    equity: (hands, options) => equity(engine, hands, options),
    equityAsync: (hands, options) => equityAsync(engine, hands, options),
    rules: (rules) => completeRules(core, asRules(core, rules)),
    table: (rules?: Partial<Rules>, options?: TableOptions) => tables.open(rules, options) as Table,
    restoreTable: <Seat extends number | null>(saved: string) =>
      tables.restore(saved) as Table<Seat>,
    expert: () => engine.players.expert(),
    loadStrategy: (file) => engine.strategies.load(file),
    decide: (player, view, options) => decide(engine, player, view, options),
    decideAsync: (player, view, options) => decideAsync(engine, player, view, options),
    simulate: (players, hands, options) => simulate(engine, players, hands, options),
    spot: (hands, line, options) => spot(engine, hands, line, options),
    advise: (view, options) => advise(engine, view, options),
    adviseRange: (view, options) => adviseRange(engine, view, options),
    solve: (spot: unknown, options?: unknown) => solve(engine, spot, options),
    treeSize: (hands, options) => treeSize(engine, hands, options),
    loadSolution: (file) => loadSolution(engine, file),
    viewFromJson: (text) => viewFromJson(deck, migrated(asText(text, "a view's JSON"))),
    viewToJson: (view) => migrated(jsonOfView(deck, view)),
  });
}
