// Buttons for choosing a card. Suits only break ties, so by default any that is left will do.
import type { Card } from "razz";
import { RANKS } from "./charts.js";
import { type Child, element, select } from "./dom.js";
import { SUITS } from "./seats.js";

const SUIT_CHOICES = [
  ["", "any"] as const,
  ...Object.entries(SUITS).map(([suit, [sign, name]]) => [suit, `${sign} ${name}`] as const),
];

export function drawPicker(
  unused: (rank: string) => Card[],
  choose: (card: Card) => void,
): Child[] {
  let suit = "";
  const cardOf = (rank: string) => unused(rank).find((card) => card.endsWith(suit));
  const buttons = RANKS.map((rank) =>
    element(
      "button",
      { name: `rank ${rank}`, ariaKeyShortcuts: rank, onclick: () => choose(cardOf(rank) as Card) },
      rank,
    ),
  );
  const enable = (chosen: string) => {
    suit = chosen;
    for (const each of buttons) each.disabled = !cardOf(each.textContent);
  };
  enable(suit);
  return [
    element("div", { className: "ranks" }, ...buttons),
    select("Suit", SUIT_CHOICES, suit, enable),
  ];
}
