/// <reference lib="esnext.disposable" preserve="true" />
import * as abi from "./abi.js";
import {
  asBySeat,
  asChoice,
  asInt32,
  asInteger,
  asList,
  asOptions,
  asSeed,
  asText,
  optional,
  type Seed,
} from "./arguments.js";
import type { Card, Cards, Deck } from "./cards.js";
import type { Core } from "./core.js";
import { Handle, HandleKind, type Make } from "./handle.js";
import { asRules, putRules, type Rules } from "./rules.js";
import { bitsOf, frozen, item } from "./struct.js";
import { HandViews, seatOrNull, stacksOf } from "./table-views.js";
import { ACTION_NUMBERS, type Action, type Event, type View } from "./view.js";

export interface TableOptions {
  /** 2 to 8; by default 8. */
  readonly seats?: number;
  /** With none, cards come from the platform's secure generator, as play for money needs. */
  readonly seed?: Seed | null;
  readonly dealer?: "auto" | "manual";
  readonly showdown?: "all" | "ask" | "cash";
}

/** The step that a table waits for. Its seat can be null only with a manual dealer. */
export interface Wait<Seat extends number | null = number> {
  readonly kind: "action" | "card" | "show";
  readonly seat: Seat;
  readonly turn: number;
}

/** The main pot or a side pot. `amount` is before rake, and `seats` played for it. */
export interface Pot {
  readonly amount: number;
  readonly seats: readonly number[];
  readonly winners: readonly number[];
  readonly rake: number;
}

const DEALERS = { auto: abi.DEAL_AUTO, manual: abi.DEAL_MANUAL };
const SHOWDOWNS = { all: abi.SHOWDOWN_ALL, ask: abi.SHOWDOWN_ASK, cash: abi.SHOWDOWN_CASH };
const WAITS: Record<number, Wait["kind"]> = {
  [abi.WAIT_CARD]: "card",
  [abi.WAIT_ACTION]: "action",
  [abi.WAIT_SHOW]: "show",
};
const ANY_TURN = BigInt(abi.ANY_TURN);

const asSeat = (seat: unknown) => asInt32(seat, "seat");
const asViewer = (seat: unknown) => (seat === null ? abi.NO_SEAT : asSeat(seat));
const asChips = (chips: unknown) => BigInt(asInteger(chips, "chips"));
// Null is refused, so that a message that lacks its turn cannot pass for the current one.
const asTurn = (turn: unknown) =>
  turn === undefined ? ANY_TURN : BigInt(asInteger(turn, "turn", 0));

/** @internal Makes tables, and keeps what they have in common. */
export class Tables {
  readonly kind: HandleKind;
  /** The last view that was given out, until its table changes. A bot can decide without reading it. */
  latest: { view: View; table: Table<number | null> } | undefined;

  constructor(
    readonly core: Core,
    readonly deck: Deck,
  ) {
    this.kind = new HandleKind("table", 256, core.c.razz_table_free, (table) =>
      this.#restoring(this.save(table)),
    );
  }

  open(rules: unknown, given: unknown): Table<number | null> {
    const { core } = this;
    const json = asRules(core, rules);
    const options = asOptions(given, ["seats", "seed", "dealer", "showdown"]);
    const fields = {
      seats: asInt32(options.seats ?? abi.MAX_SEATS, "seats", 2),
      ...asSeed(options.seed),
      dealer: asChoice(options.dealer ?? "auto", "dealer", DEALERS),
      showdown: asChoice(options.showdown ?? "ask", "showdown", SHOWDOWNS),
    };
    return new Table(this, () =>
      core.getNumber((at) =>
        core.c.razz_table_new(putRules(core, json), core.putStruct(abi.TableOptions, fields), at),
      ),
    );
  }

  restore(saved: unknown): Table<number | null> {
    return new Table(this, this.#restoring(asText(saved, "a saved table")));
  }

  save(table: number): string {
    return this.core.getText((...out) => this.core.c.razz_table_save(table, ...out));
  }

  #restoring(saved: string): Make {
    const { core } = this;
    return () => core.getNumber((at) => core.c.razz_table_restore(...core.putJson(saved), at));
  }
}

/**
 * Seats and their chips, from hand to hand. A call that it refuses throws, and changes nothing.
 * Each step takes the `turn` that it answers, so that a late or repeated call cannot take the next.
 */
export class Table<Seat extends number | null = number> {
  readonly #tables: Tables;
  readonly #core: Core;
  readonly #handle: Handle;
  #views: HandViews | undefined;

  /** @internal */
  constructor(tables: Tables, make: Make) {
    this.#tables = tables;
    this.#core = tables.core;
    this.#handle = new Handle(tables.kind, make);
    this.#handle.pointer(this);
  }

  /** @internal */
  get pointer(): number {
    return this.#handle.pointer(this);
  }

  #change(call: (c: abi.Functions, table: number) => number): void {
    this.#tables.latest = undefined;
    this.#core.frame(() => this.#core.check(call(this.#core.c, this.pointer)));
  }

  sit(seat: number, chips: number): void {
    this.#change((c, table) => c.razz_table_sit(table, asSeat(seat), asChips(chips)));
  }

  /** In mid-hand, they count from the hand's end. */
  addChips(seat: number, chips: number): void {
    this.#change((c, table) => c.razz_table_add_chips(table, asSeat(seat), asChips(chips)));
  }

  /** This and `sitIn` count from the next hand. */
  sitOut(seat: number): void {
    this.#change((c, table) => c.razz_table_sit_out(table, asSeat(seat)));
  }

  sitIn(seat: number): void {
    this.#change((c, table) => c.razz_table_sit_in(table, asSeat(seat)));
  }

  /** Gives the player's chips. A seat that was dealt in cannot leave until the hand is over. */
  leave(seat: number): number {
    this.#tables.latest = undefined;
    return this.#core.getNumber((at) =>
      this.#core.c.razz_table_leave(this.pointer, asSeat(seat), at),
    );
  }

  /** New rules stay in force. `antes`, by seat, are for this hand alone. */
  startHand(
    rules?: Partial<Rules> | null,
    options?: { readonly antes?: readonly (number | null)[] | Readonly<Record<number, number>> },
  ): void {
    const core = this.#core;
    const json = optional(rules, "rules", (given) => asRules(core, given));
    const antes = optional(asOptions(options, ["antes"]).antes, "antes", (given, name) => {
      const { seats } = this.#state();
      const bySeat = Array.isArray(given)
        ? asList(given, name, [seats, seats], (ante, own) => optional(ante, own, asInteger))
        : asBySeat(given, name, seats, asInteger);
      return bySeat.map((ante) => ante ?? 0);
    });
    this.#change((c, table) => {
      const at = json === undefined ? 0 : putRules(core, json);
      return antes
        ? c.razz_table_start_hand_with_antes(table, at, core.putChips(antes))
        : c.razz_table_start_hand(table, at);
    });
    this.#views = undefined;
  }

  act(action: Action, seat: number, turn?: number): void {
    const number = asChoice(action, "action", ACTION_NUMBERS);
    this.#change((c, table) => c.razz_table_act(table, asSeat(seat), number, asTurn(turn)));
  }

  /** For a manual dealer. Null is a card that was not seen. */
  deal(card: Card | null, turn?: number): void {
    const id = card === null ? abi.UNSEEN : this.#tables.deck.one(card);
    this.#change((c, table) => c.razz_table_deal(table, id, asTurn(turn)));
  }

  /** `cards` must name any that were dealt unseen. */
  show(seat: number, cards?: Cards | null, turn?: number): void {
    const ids = this.#tables.deck.ids(cards ?? "");
    this.#change((c, table) =>
      c.razz_table_show(table, asSeat(seat), this.#core.put(ids), ids.length, asTurn(turn)),
    );
  }

  muck(seat: number, turn?: number): void {
    this.#change((c, table) => c.razz_table_muck(table, asSeat(seat), asTurn(turn)));
  }

  /** Gives up a live hand, in or out of turn. */
  forfeit(seat: number): void {
    this.#change((c, table) => c.razz_table_forfeit(table, asSeat(seat)));
  }

  /** For the seat waited for: checks or posts a bring-in that is owed, else folds; or shows. */
  timeOut(turn?: number): void {
    this.#change((c, table) => c.razz_table_time_out(table, asTurn(turn)));
  }

  /** Null between hands. */
  get waitingFor(): Wait<Seat> | null {
    const { kind, seat, turn } = this.#wait();
    const name = WAITS[kind];
    return name ? Object.freeze({ kind: name, seat: seatOrNull(seat) as Seat, turn }) : null;
  }

  /** It rises for the table's whole life. */
  get turn(): number {
    return this.#wait().turn;
  }

  /** All that this seat, or with null a spectator, may know. */
  view(seat: number | null): View {
    const view = this.#handViews().view(this.pointer, asViewer(seat));
    this.#tables.latest = { view, table: this };
    return view;
  }

  /** That view's events, from index `since` on. */
  events(seat: number | null, since = 0): readonly Event[] {
    return Object.freeze(this.view(seat).events.slice(asInteger(since, "since", 0)));
  }

  get rules(): Rules {
    return this.#handViews().rules;
  }

  /** The chips behind, or null for an empty seat. */
  get stacks(): readonly (number | null)[] {
    return Object.freeze(stacksOf(this.#state()));
  }

  get sittingOut(): readonly number[] {
    return Object.freeze(bitsOf(this.#state().sittingOut));
  }

  /** Who went broke, in order. Those in one entry went out together. */
  get busted(): readonly (readonly number[])[] {
    const core = this.#core;
    const entry = (_: unknown, index: number) =>
      bitsOf(core.getNumber((at) => core.c.razz_table_busted(this.pointer, index, at)));
    return frozen(Array.from({ length: this.#state().bustedCount }, entry));
  }

  /** This and the rest are of the current hand, or the last. The first is 1. */
  get handNumber(): number {
    return this.#state().handNumber;
  }

  get dealtIn(): readonly number[] {
    return Object.freeze(bitsOf(this.#state().dealtIn));
  }

  /** Each seat's net result, or null until the hand is over. */
  get payoffs(): readonly number[] | null {
    const { isOver, payoffs } = this.#result();
    return isOver ? Object.freeze(payoffs.slice(0, this.#state().seats)) : null;
  }

  /** The main pot first. It is empty until the hand is over. */
  get pots(): readonly Pot[] {
    const result = this.#result();
    return frozen(
      result.potAmounts.slice(0, result.potCount).map((amount, index) => ({
        amount,
        seats: bitsOf(item(result.potSeats, index)),
        winners: bitsOf(item(result.potWinners, index)),
        rake: item(result.potRakes, index),
      })),
    );
  }

  /** JSON, the same in every language. It holds every hidden card: never send it to a player. */
  save(): string {
    return this.#tables.save(this.pointer);
  }

  /** Frees its memory now, and not when it is collected. */
  [Symbol.dispose](): void {
    this.#tables.latest = undefined;
    this.#views = undefined;
    this.#handle.dispose();
  }

  #handViews(): HandViews {
    this.#views ??= new HandViews(this.#core, this.#tables.deck, this.pointer);
    return this.#views;
  }

  #wait(): abi.Wait {
    return this.#core.getStruct(abi.Wait, (at) =>
      this.#core.c.razz_table_waiting_for(this.pointer, at),
    );
  }

  #state(): abi.TableState {
    return this.#core.getStruct(abi.TableState, (at) =>
      this.#core.c.razz_table_read(this.pointer, at),
    );
  }

  #result(): abi.Result {
    return this.#core.getStruct(abi.Result, (at) =>
      this.#core.c.razz_table_result(this.pointer, at),
    );
  }
}
