// A view, drawn as a row for each seat.
import type { Card, Razz, View } from "razz";
import { type Child, element } from "./dom.js";
import { money } from "./stakes.js";
import { eventInWords, seatName, streetName, YOU } from "./words.js";

export const SUITS: Readonly<Record<string, readonly [sign: string, name: string]>> = {
  c: ["♣", "clubs"],
  d: ["♦", "diamonds"],
  h: ["♥", "hearts"],
  s: ["♠", "spades"],
};

/** By a card's place among its player's seven. */
export const isDown = (place: number) => place < 2 || place === 6;

/** In the order of the deal, as far as the viewer has seen them. */
export function cardsOf(view: View, seat: number): (Card | null)[] {
  const cards: (Card | null)[] = [];
  for (const event of view.events.filter((event) => event.seat === seat)) {
    if (event.kind === "deal") cards.push(...event.cards);
    if (event.kind === "show") cards.splice(0, event.cards.length, ...event.cards);
  }
  return cards;
}

/** Makes a card a button, if it gives a way to press it. */
export type CardControl = (
  seat: number | null,
  place: number,
) => { press(): void; isChosen: boolean } | undefined;

export function cardElement(
  card: Card | null,
  place: number,
  control?: ReturnType<CardControl>,
): HTMLElement {
  const [rank = "", suit = ""] = card ?? "";
  const [sign, suitName] = SUITS[suit] ?? ["", ""];
  const name = card ? `${rank} of ${suitName}` : "unseen card";
  const made = control
    ? element("button", { onclick: control.press, ariaPressed: `${control.isChosen}` })
    : element("span", { role: "img" });
  made.ariaLabel = isDown(place) ? `${name}, down` : name;
  made.append(card ? rank : control ? "?" : "", element("small", {}, sign));
  made.classList.add("card", card ? (isDown(place) ? "down" : "up") : "unseen");
  made.classList.toggle("red", /[dh]/.test(suit));
  made.classList.toggle("gap", place === 2 || place === 6);
  return made;
}

export interface SeatsOptions {
  readonly waitedFor: number | null | undefined;
  readonly control?: CardControl;
  /** In place of those in the view. */
  readonly cardsOf?: (seat: number) => readonly (Card | null)[];
}

function lastWords(razz: Razz, view: View, seat: number): string {
  const own = view.events.filter((event) => event.seat === seat);
  const shown = own.findLast((event) => event.kind === "show")?.cards;
  const won = own.reduce((all, event) => all + (event.kind === "award" ? event.amount : 0), 0);
  if (shown || won) {
    const cards = [...(shown ?? []), view.community].filter((card) => card !== null);
    const low = cards.length >= 5 && razz.describe(razz.evaluate(cards)).replaceAll("-", "");
    return [low, won && `won ${money(won)}`].filter(Boolean).join(" ");
  }
  const last = own.at(-1);
  if (!last || last.kind === "deal" || last.kind === "ante") return "";
  return last.street === view.street || !view.live[seat] ? eventInWords(view, last) : "";
}

export function drawSeats(razz: Razz, view: View, options: SeatsOptions): Child[] {
  const card = (seat: number | null, own: Card | null, place: number) => {
    const made = cardElement(own, place, options.control?.(seat, place));
    if (made instanceof HTMLButtonElement) made.name = `card ${seat} ${place}`;
    return made;
  };
  const seats = view.stacks.map((stack, seat) => {
    const cards = options.cardsOf?.(seat) ?? cardsOf(view, seat);
    const made = element(
      "li",
      { className: "seat", ariaCurrent: seat === options.waitedFor ? "step" : null },
      element(
        "div",
        { className: "who" },
        element("b", {}, seatName(seat)),
        element("span", {}, money(stack ?? 0)),
      ),
      element("div", { className: "cards" }, ...cards.map((own, place) => card(seat, own, place))),
      element("div", { className: "last" }, lastWords(razz, view, seat)),
    );
    made.classList.toggle("you", seat === YOU);
    made.classList.toggle("out", !view.live[seat]);
    made.classList.toggle("waited-for", seat === options.waitedFor);
    return made;
  });
  const community =
    view.community &&
    element("p", { className: "row" }, "Community card", card(null, view.community, 3));
  // Yours is last, beside the buttons, and the order is still clockwise.
  return [
    element("h2", {}, `${streetName(view.street)} · pot ${money(view.pot)}`),
    community,
    element("ol", {}, ...seats.slice(1), seats[YOU]),
  ];
}
