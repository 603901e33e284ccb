// A spot, as the address holds it, and the table that it leads to.
import { type Action, type Card, type Razz, RazzError, type View, type Wait } from "razz";
import { isDown, SUITS } from "./seats.js";
import { SMALL_BETS_IN_A_STACK, STAKES, type Stakes, USUAL_STAKES } from "./stakes.js";
import { YOU } from "./words.js";

export interface Spot {
  readonly stakes: Stakes;
  readonly players: number;
  /** Your down cards, with null for one that is not chosen. */
  readonly hole: readonly (Card | null)[];
  /** Each card that is dealt face up, and each action's first letter, in order. */
  readonly steps: readonly string[];
}

export const NEW_SPOT: Spot = { stakes: USUAL_STAKES, players: 3, hole: [], steps: [] };

const ACTIONS = new Map<string, Action>([
  ["f", "fold"],
  ["c", "call"],
  ["r", "raise"],
]);
const UNSEEN = "x";
/** Far more than any hand has. */
const LONGEST_ADDRESS = 4000;

export function addressOf({ stakes, players, hole, steps }: Spot): string {
  const fields = {
    stakes,
    players: `${players}`,
    hole: Array.from(hole, (card) => card ?? UNSEEN).join("-"),
    steps: steps.join("-"),
  };
  return `#spot?${new URLSearchParams(Object.entries(fields).filter(([, text]) => text))}`;
}

/** Throws if it is damaged. Its steps are checked as they are played. */
export function spotAt(razz: Razz, address: string): Spot {
  if (address.length > LONGEST_ADDRESS) throw new RazzError("it is too long");
  const fields = new URLSearchParams(address.replace(/^#spot\??/, ""));
  const list = (name: string) => fields.get(name)?.split("-").filter(Boolean) ?? [];
  const stakes = fields.get("stakes") ?? NEW_SPOT.stakes;
  if (!Object.hasOwn(STAKES, stakes)) throw new RazzError("this page does not have its stakes");
  const card = (text: string) => razz.parseCards(text).join(" ");
  return {
    stakes: stakes as Stakes,
    players: Number(fields.get("players") ?? NEW_SPOT.players),
    hole: list("hole")
      .slice(0, 3)
      .map((text) => (text === UNSEEN ? null : card(text))),
    steps: list("steps").map((text) => (ACTIONS.has(text) ? text : card(text))),
  };
}

/** The spot of your view at a table, where you are to act. */
export function spotIn(view: View, stakes: Stakes): Spot {
  const steps = view.events.flatMap(({ kind, street, seat, cards }) => {
    if (kind === "deal") return street < 7 || seat === null ? [cards.at(-1) as Card] : [];
    if (kind === "fold") return ["f"];
    if (["bring-in", "check", "call"].includes(kind)) return ["c"];
    return ["bet", "complete", "raise"].includes(kind) ? ["r"] : [];
  });
  return { stakes, players: view.stacks.length, hole: view.hole, steps };
}

/** Where a spot's steps lead. */
export interface Position {
  /** Without the first step that was refused, or any after it. */
  readonly spot: Spot;
  readonly hasDroppedSteps: boolean;
  readonly view: View;
  readonly wait: Wait<number | null> | null;
  /** By seat. A view lacks a seat's first two cards until it has its third. */
  readonly cards: readonly (readonly (Card | null)[])[];
  /** The step that dealt each up-card. */
  readonly stepOf: ReadonlyMap<Card, number>;
  /** Whose each step was. */
  readonly seats: readonly (number | null)[];
}

/**
 * The table has the rules: it says which card or action is due, and refuses any other. No step may
 * pass to another seat than it had `before`.
 */
export function positionOf(razz: Razz, spot: Spot, before?: Position): Position {
  const rules = STAKES[spot.stakes];
  using table = razz.table(rules, { seats: spot.players, dealer: "manual" });
  const cards = table.stacks.map((_, seat): (Card | null)[] => {
    table.sit(seat, SMALL_BETS_IN_A_STACK * rules.smallBet);
    return [];
  });
  table.startHand();
  const stepOf = new Map<Card, number>();
  const seats: (number | null)[] = [];
  for (let wait = table.waitingFor; wait && wait.kind !== "show"; wait = table.waitingFor) {
    const own = wait.kind === "card" ? cards[wait.seat ?? -1] : undefined;
    if (own && isDown(own.length)) {
      const card = (wait.seat === YOU && spot.hole[Math.min(own.length, 2)]) || null;
      table.deal(card);
      own.push(card);
      continue;
    }
    const step = spot.steps[seats.length];
    if (step === undefined || (before && before.seats[seats.length] !== wait.seat)) break;
    try {
      const action = ACTIONS.get(step);
      if (action) table.act(action, wait.seat ?? YOU);
      else table.deal(step);
    } catch (error) {
      if (!(error instanceof RazzError)) throw error;
      break;
    }
    own?.push(step);
    stepOf.set(step, seats.length);
    seats.push(wait.seat);
  }
  const view = table.view(YOU);
  return {
    spot: { ...spot, hole: view.hole, steps: spot.steps.slice(0, seats.length) },
    hasDroppedSteps: seats.length < spot.steps.length,
    view,
    wait: table.waitingFor,
    cards,
    stepOf,
    seats,
  };
}

/** The cards of a rank that the spot does not have. */
export function unused({ hole, steps }: Spot, rank: string): Card[] {
  return Object.keys(SUITS)
    .map((suit) => rank + suit)
    .filter((card) => !hole.includes(card) && !steps.includes(card));
}

/** With these ranks in place of your down cards. Each must be left in the deck. */
export function holding(spot: Spot, ranks: string): Spot {
  const hole: (Card | null)[] = [];
  for (const rank of ranks) hole.push(unused({ ...spot, hole }, rank)[0] ?? null);
  return { ...spot, hole };
}
