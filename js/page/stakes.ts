import type { Rules } from "razz";

/** In cents. The antes and bring-ins are in the proportions that rooms use. */
export const STAKES = {
  "0.25": { smallBet: 25, ante: 5, bringIn: 10 },
  "0.50": { smallBet: 50, ante: 10, bringIn: 15 },
  "4": { smallBet: 400, ante: 60, bringIn: 120 },
  "10": { smallBet: 1000, ante: 200, bringIn: 500 },
  "15": { smallBet: 1500, ante: 100, bringIn: 500 },
  "40": { smallBet: 4000, ante: 1000, bringIn: 1000 },
} satisfies Record<string, Partial<Rules>>;

export type Stakes = keyof typeof STAKES;

export const USUAL_STAKES: Stakes = "4";
/** More than a hand can cost, so that nobody is ever all-in. */
export const SMALL_BETS_IN_A_STACK = 50;

export function money(cents: number, signDisplay: "auto" | "exceptZero" = "auto"): string {
  const digits = Math.round(cents) % 100 === 0 ? 0 : 2;
  return (Math.round(cents) / 100 + 0).toLocaleString("en", {
    style: "currency",
    currency: "USD",
    minimumFractionDigits: digits,
    signDisplay,
  });
}

export const signed = (cents: number) => money(cents, "exceptZero");

/** Smallest first, though an object puts its whole-number keys before the rest. */
export const STAKES_CHOICES = Object.entries(STAKES)
  .sort(([, a], [, b]) => a.smallBet - b.smallBet)
  .map(([name, { smallBet, ante }]): [string, string] => [
    name,
    `${money(smallBet)}/${money(2 * smallBet)}, ante ${money(ante)}`,
  ]);

export const PLAYERS_CHOICES = [2, 3, 4, 5, 6, 7, 8].map((count): [string, string] => [
  `${count}`,
  `${count}`,
]);
