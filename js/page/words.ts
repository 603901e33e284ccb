import type { Action, Event, Option, View } from "razz";
import { money } from "./stakes.js";

/** The player's seat, at every table here. */
export const YOU = 0;

const STREETS = ["Third", "Fourth", "Fifth", "Sixth", "Seventh"];

export const KEYS: Readonly<Record<Action, string>> = { fold: "F", call: "C", raise: "R" };

export const streetName = (street: number) => `${STREETS[street - 3]} street`;
export const seatName = (seat: number) => (seat === YOU ? "You" : `Seat ${seat + 1}`);
export const percent = (part: number) => `${Math.round(100 * part)}%`;

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function verbOf(view: View, action: Action): string {
  return view.options.find((option) => option.action === action)?.verb ?? action;
}

/** Players name a raise by the street's total, and anything else by what it costs. */
function withAmount(word: string, cost: number, total: number): string {
  if (word === "raise" || word === "complete") return `${word} to ${money(total)}`;
  return cost ? `${word} ${money(cost)}` : word;
}

export function optionInWords(view: View, { verb, cost }: Option): string {
  return capital(withAmount(verb, cost, view.raiseTo ?? 0));
}

export function eventInWords(view: View, event: Event): string {
  const { kind, street, seat, amount } = event;
  const total = view.events
    .slice(0, view.events.indexOf(event) + 1)
    .filter((own) => own.seat === seat && own.street === street && own.kind !== "ante")
    .reduce((all, own) => all + own.amount, 0);
  return withAmount(
    kind === "award" ? "won" : kind === "return" ? "uncalled" : kind,
    amount,
    total,
  );
}
