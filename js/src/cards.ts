import * as abi from "./abi.js";
import { asInt32, asList, asText, refuseType } from "./arguments.js";
import type { Core } from "./core.js";
import { RazzError } from "./error.js";

/** A rank and a suit, such as "As" or "Td". */
export type Card = string;
/** Text such as "As 2d", or a list of cards. */
export type Cards = string | readonly Card[];

const RANKS = [..."A23456789TJQK"];

/** The 91 pairs of ranks that two hole cards can have, in the order of every range and chart. */
export const HOLES: readonly string[] = Object.freeze(
  RANKS.flatMap((low, place) => RANKS.slice(place).map((high) => low + high)),
);

/** @internal */
export function asCards(value: unknown, name: string): string {
  if (Array.isArray(value)) return asList(value, name, [0, abi.DECK_SIZE], asText).join(" ");
  if (typeof value !== "string") refuseType(name, "text, or an array of cards", value);
  return asText(value, name);
}

/** @internal Cards' names and ids, and ranking. */
export class Deck {
  readonly #core: Core;
  readonly #names: Card[];
  readonly #ids: Map<Card, number>;

  constructor(core: Core) {
    this.#core = core;
    const all = Uint8Array.from({ length: abi.DECK_SIZE }, (_, id) => id);
    this.#names = core
      .getText((...out) => core.c.razz_format_cards(core.put(all), all.length, ...out))
      .split(" ");
    this.#ids = new Map(this.#names.map((name, id) => [name, id]));
  }

  /** Null for a card that is unseen. */
  readonly nameOf = (id: number | null): Card | null => this.#names[id ?? abi.UNSEEN] ?? null;

  /** The other way, for a card as a view has it. */
  readonly idOf = (name: unknown): number | null =>
    name === null ? null : (this.#ids.get(name as Card) ?? this.one(name));

  one(card: unknown): number {
    const [id, more] = this.ids(asText(card, "a card"));
    if (id === undefined || more !== undefined) throw new RazzError("give exactly one card");
    return id;
  }

  ids(cards: unknown, parse = this.#core.c.razz_parse_cards): Uint8Array {
    const text = asCards(cards, "cards");
    return this.#core.getBytes((...out) => parse(this.#core.putText(text), ...out));
  }

  rank(cards: unknown, evaluate: (cards: number, count: number, out: number) => number): number {
    const ids = this.ids(cards, this.#core.c.razz_parse_ranks);
    return this.#core.getNumber((at) => evaluate(this.#core.put(ids), ids.length, at));
  }

  rankRows(ids: unknown, width: unknown): Uint16Array {
    if (!(ids instanceof Uint8Array)) refuseType("ids", "a Uint8Array", ids);
    const cards = asInt32(width, "width", 1);
    const rows = ids.length / cards;
    if (!Number.isInteger(rows)) {
      throw new RazzError(`${ids.length} cards do not make whole rows of ${cards}`);
    }
    const core = this.#core;
    return core.frame(() => {
      const lows = core.allocate(2 * rows);
      core.check(core.c.razz_evaluate_batch(core.put(ids), rows, cards, lows, 1));
      return new Uint16Array(core.copyOf(lows, 2 * rows));
    });
  }
}
