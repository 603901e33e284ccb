import * as abi from "./abi.js";
import { asChoice, asList, asObject, asText, refuseType } from "./arguments.js";
import type { Card, Deck } from "./cards.js";
import { fieldsOfRules, type Rules, rulesFromFields } from "./rules.js";
import { frozen, item } from "./struct.js";

/** "call" also checks and posts the bring-in. "raise" also bets and completes. */
export type Action = "fold" | "call" | "raise";
export type Verb = "fold" | "check" | "bring-in" | "call" | "bet" | "complete" | "raise";
export type EventKind = Verb | "ante" | "deal" | "return" | "show" | "award" | "muck" | "forfeit";

export type ByAction<Value> = Readonly<Record<Action, Value>>;

/** A legal action, as a button would put it. */
export interface Option {
  readonly action: Action;
  readonly verb: Verb;
  /** The chips that it puts in. */
  readonly cost: number;
  readonly allIn: boolean;
}

/** One line of a hand's log. */
export interface Event {
  readonly kind: EventKind;
  readonly street: number;
  /** Null for the community card. */
  readonly seat: number | null;
  /** The chips moved. */
  readonly amount: number;
  /** Those dealt or shown, with null for one that is unseen. */
  readonly cards: readonly (Card | null)[];
}

/** All that one seat may know at one moment. `JSON.stringify` of it is safe to send to that seat. */
export interface View {
  /** Null for a spectator. */
  readonly seat: number | null;
  readonly rules: Rules;
  readonly hole: readonly (Card | null)[];
  /** Up-cards by seat, folded players' too. */
  readonly boards: readonly (readonly (Card | null)[])[];
  readonly community: Card | null;
  readonly live: readonly boolean[];
  /** The chips behind, or null for an empty seat. */
  readonly stacks: readonly (number | null)[];
  /** On this street. */
  readonly bets: readonly number[];
  readonly pot: number;
  readonly street: number;
  /** The full bets and raises made on this street. */
  readonly wagers: number;
  /** The next four describe this seat, whoever looks. */
  readonly actor: number | null;
  readonly legalActions: readonly Action[];
  readonly toCall: number;
  readonly raiseTo: number | null;
  readonly options: readonly Option[];
  readonly events: readonly Event[];
  readonly turn: number;
  readonly dealtIn: readonly number[];
  /** In [0, 1), for mixing. Only a table gives it, and no copy of the view has it. */
  readonly random?: number;
}

function namesOf<Name extends string>(numbers: Record<Name, number>): readonly Name[] {
  const names: Name[] = [];
  for (const name in numbers) names[numbers[name]] = name;
  return names;
}

/** @internal */
export const ACTION_NUMBERS = { fold: abi.FOLD, call: abi.CALL, raise: abi.RAISE };
/** @internal */
export const ACTIONS = namesOf<Action>(ACTION_NUMBERS);
/** @internal */
export const EVENT_KINDS = namesOf<EventKind>({
  ante: abi.EVENT_ANTE,
  deal: abi.EVENT_DEAL,
  "bring-in": abi.EVENT_BRING_IN,
  check: abi.EVENT_CHECK,
  call: abi.EVENT_CALL,
  bet: abi.EVENT_BET,
  complete: abi.EVENT_COMPLETE,
  raise: abi.EVENT_RAISE,
  fold: abi.EVENT_FOLD,
  return: abi.EVENT_RETURN,
  show: abi.EVENT_SHOW,
  award: abi.EVENT_AWARD,
  muck: abi.EVENT_MUCK,
  forfeit: abi.EVENT_FORFEIT,
});

/** @internal From C's three numbers, with null for NaN. */
export function byAction(numbers: readonly number[]): ByAction<number | null> {
  const of = (action: number) => (Number.isNaN(numbers[action]) ? null : item(numbers, action));
  return { fold: of(abi.FOLD), call: of(abi.CALL), raise: of(abi.RAISE) };
}

/** The version of the view's JSON that a View has the fields of. */
const VERSION = 5;
/** The core has lower limits. This one keeps a huge list from being copied first. */
const ANY_LENGTH = [0, 2 ** 14] as const;

/** @internal From the JSON that the core has just written. */
export function viewFromJson(deck: Deck, text: string): View {
  const json = JSON.parse(text);
  const names = (ids: (number | null)[]) => ids.map(deck.nameOf);
  return frozen({
    seat: json.seat,
    rules: rulesFromFields(json.rules),
    hole: names(json.hole),
    boards: json.boards.map(names),
    community: deck.nameOf(json.community),
    live: json.live,
    stacks: json.stacks,
    bets: json.bets,
    pot: json.pot,
    street: json.street,
    wagers: json.wagers,
    actor: json.actor,
    legalActions: json.legal_actions.map((action: number) => item(ACTIONS, action)),
    toCall: json.to_call,
    raiseTo: json.raise_to,
    options: json.options.map(
      (option: { action: number; verb: Verb; cost: number; all_in: boolean }) => ({
        action: item(ACTIONS, option.action),
        verb: option.verb,
        cost: option.cost,
        allIn: option.all_in,
      }),
    ),
    events: json.events.map((event: { cards: number[] }) => ({
      ...event,
      cards: names(event.cards),
    })),
    turn: json.turn,
    dealtIn: json.dealt_in,
  });
}

/** Whatever JSON writes as one value. The core says if it is of the wrong kind. */
function asSingle(value: unknown, name: string): unknown {
  if (typeof value === "string") return asText(value, name);
  const fits = value === null || typeof value === "number" || typeof value === "boolean";
  return fits ? value : refuseType(name, "a number, a flag, text or null", value);
}

function singles<Fields extends object>(fields: Fields, name: string): Fields {
  for (const [key, value] of Object.entries(fields)) asSingle(value, `${name}.${key}`);
  return fields;
}

/** @internal The core checks it as it reads it. */
export function jsonOfView(deck: Deck, value: unknown): string {
  const view = asObject(value, "view");
  if ("legal_actions" in view) {
    throw new TypeError("view must be a View, not the other languages' form: use viewFromJson");
  }
  const list = (items: unknown, name: string, each: (item: unknown, name: string) => unknown) =>
    asList(items, name, ANY_LENGTH, each);
  const ids = (cards: unknown, name: string) => list(cards, name, deck.idOf);
  return JSON.stringify({
    version: VERSION,
    seat: asSingle(view.seat, "view.seat"),
    rules: fieldsOfRules(singles(asObject(view.rules, "view.rules"), "view.rules")),
    hole: ids(view.hole, "view.hole"),
    boards: list(view.boards, "view.boards", ids),
    community: deck.idOf(view.community),
    live: list(view.live, "view.live", asSingle),
    stacks: list(view.stacks, "view.stacks", asSingle),
    bets: list(view.bets, "view.bets", asSingle),
    pot: asSingle(view.pot, "view.pot"),
    street: asSingle(view.street, "view.street"),
    wagers: asSingle(view.wagers, "view.wagers"),
    actor: asSingle(view.actor, "view.actor"),
    legal_actions: list(view.legalActions, "view.legalActions", (action, name) =>
      asChoice(action, name, ACTION_NUMBERS),
    ),
    to_call: asSingle(view.toCall, "view.toCall"),
    raise_to: asSingle(view.raiseTo, "view.raiseTo"),
    events: list(view.events, "view.events", (each, name) => {
      const { cards, ...rest } = asObject(each, name);
      return { ...singles(rest, name), cards: ids(cards, `${name}.cards`) };
    }),
    turn: asSingle(view.turn, "view.turn"),
    dealt_in: list(view.dealtIn, "view.dealtIn", asSingle),
  });
}
