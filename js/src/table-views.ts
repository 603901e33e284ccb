// A table's views, read from the core's structs. JSON would take several times as long as the step.
import * as abi from "./abi.js";
import type { Card, Deck } from "./cards.js";
import type { Core } from "./core.js";
import { getRules, type Rules } from "./rules.js";
import { bitsOf, item } from "./struct.js";
import {
  ACTIONS,
  EVENT_KINDS,
  type Event,
  type Option,
  type Verb,
  type View,
  viewFromJson,
} from "./view.js";

const { freeze } = Object;
const NO_CARDS = freeze([]);

export function seatOrNull(seat: number): number | null {
  return seat === abi.NO_SEAT ? null : seat;
}

export function stacksOf(state: abi.TableState): (number | null)[] {
  return state.stacks
    .slice(0, state.seats)
    .map((chips) => (chips === abi.EMPTY_SEAT ? null : chips));
}

/** The views of one hand. They share what cannot have changed since the last. */
export class HandViews {
  readonly rules: Rules;
  readonly #core: Core;
  readonly #deck: Deck;
  /** A spectator's. */
  readonly #events: Event[] = [];
  readonly #eventsBySeat: Event[][] = [];
  /** Until the next card is dealt. */
  #boards: View["boards"] | undefined;
  #dealtIn: View["dealtIn"] | undefined;

  constructor(core: Core, deck: Deck, table: number) {
    this.#core = core;
    this.#deck = deck;
    this.rules = getRules(core, (at) => core.c.razz_table_rules(table, at));
  }

  view(table: number, viewer: number): View {
    const core = this.#core;
    const view = core.getStruct(abi.View, (at) => core.c.razz_table_view(table, viewer, at));
    const state = core.getStruct(abi.TableState, (at) => core.c.razz_table_read(table, at));
    // The struct does not tell a card that was dealt unseen from one that is yet to come.
    const seen =
      state.dealer === abi.DEAL_MANUAL
        ? this.#fromJson(table, viewer)
        : this.#fromStructs(table, view, state);
    // Hidden, since a player who was sent a few of these numbers could work out the bots' own.
    return freeze(Object.defineProperty(seen, "random", { value: view.random }));
  }

  #fromJson(table: number, viewer: number): View {
    const core = this.#core;
    const text = core.getText((...out) => core.c.razz_table_view_json(table, viewer, ...out));
    return { ...viewFromJson(this.#deck, text) };
  }

  #fromStructs(table: number, view: abi.View, state: abi.TableState): View {
    const core = this.#core;
    const wait = core.getStruct(abi.Wait, (at) => core.c.razz_table_waiting_for(table, at));
    const options = this.#options(table);
    const events = this.#eventsOf(table, view.seat, state.eventCount);
    this.#boards ??= freeze(view.boards.slice(0, state.seats).map((ids) => this.#dealt(ids)));
    this.#dealtIn ??= freeze(bitsOf(state.dealtIn));
    return {
      seat: seatOrNull(view.seat),
      rules: this.rules,
      hole: this.#dealt(view.hole),
      boards: this.#boards,
      community: this.#deck.nameOf(view.community),
      live: freeze(view.live.slice(0, state.seats).map((flag) => flag === 1)),
      stacks: freeze(stacksOf(state)),
      bets: freeze(view.bets.slice(0, state.seats)),
      pot: view.pot,
      street: view.street,
      wagers: view.wagers,
      actor: seatOrNull(view.actor),
      legalActions: freeze(options.map((option) => option.action)),
      toCall: view.toCall,
      raiseTo: view.raiseTo || null,
      options: freeze(options),
      events: freeze(events.slice()),
      turn: wait.turn,
      dealtIn: this.#dealtIn,
    };
  }

  #dealt(ids: readonly number[]): readonly (Card | null)[] {
    return freeze(ids.filter((id) => id !== abi.UNSEEN).map(this.#deck.nameOf));
  }

  #options(table: number): Option[] {
    const core = this.#core;
    const all = core.getStruct(abi.ActionOptions, (at) =>
      core.c.razz_table_action_options(table, at),
    );
    return all.action.slice(0, all.count).map((action, index) =>
      freeze({
        action: item(ACTIONS, action),
        verb: item(EVENT_KINDS, item(all.verb, index)) as Verb,
        cost: item(all.cost, index),
        allIn: all.allIn[index] === 1,
      }),
    );
  }

  #eventsOf(table: number, seat: number, count: number): Event[] {
    const all = this.#events;
    while (all.length < count) {
      const event = this.#event(table, abi.NO_SEAT, all.length);
      if (event.cards.length > 0) this.#boards = undefined;
      all.push(event);
    }
    if (seat === abi.NO_SEAT) return all;
    this.#eventsBySeat[seat] ??= [];
    const own = item(this.#eventsBySeat, seat);
    for (let index = own.length; index < count; index++) {
      const event = item(all, index);
      const hidesOwnCard = event.seat === seat && event.cards.some((card) => card === null);
      own.push(hidesOwnCard ? this.#event(table, seat, index) : event);
    }
    return own;
  }

  #event(table: number, viewer: number, index: number): Event {
    const core = this.#core;
    const event = core.getStruct(abi.Event, (at) =>
      core.c.razz_table_event(table, viewer, index, at),
    );
    return freeze({
      kind: item(EVENT_KINDS, event.kind),
      street: event.street,
      seat: seatOrNull(event.seat),
      amount: event.amount,
      cards:
        event.cardCount === 0
          ? NO_CARDS
          : freeze(event.cards.slice(0, event.cardCount).map(this.#deck.nameOf)),
    });
  }
}
