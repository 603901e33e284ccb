// Asking about a spot, by choosing its cards and actions.
import type { Card, Razz } from "razz";
import { Answer, isYourTurn } from "./answer.js";
import { button, type Child, column, element, note, redraw, report, row, select } from "./dom.js";
import { Drill } from "./drill.js";
import { drawPicker } from "./picker.js";
import { type CardControl, drawSeats, isDown } from "./seats.js";
import {
  addressOf,
  NEW_SPOT,
  type Position,
  positionOf,
  type Spot,
  spotAt,
  unused,
} from "./spot-state.js";
import { PLAYERS_CHOICES, STAKES_CHOICES, type Stakes } from "./stakes.js";
import { choices } from "./values.js";
import { seatName, YOU } from "./words.js";

/** A card to change: one of your down cards, or the up-card of a step. */
type Chosen = { readonly list: "hole" | "steps"; readonly index: number };

export class SpotPage {
  readonly #seats = element("section", { className: "table" });
  readonly #step = element("section", { id: "step" });
  readonly #settings = element("section");
  readonly #drillScore = element("section", { ariaLive: "polite" });
  readonly #answer: Answer;
  #position: Position;
  #chosen: Chosen | undefined;
  #drill: Drill | undefined;

  constructor(
    private readonly razz: Razz,
    root: HTMLElement,
  ) {
    this.#answer = new Answer(razz, (spot) => this.#go(spot));
    this.#position = positionOf(razz, NEW_SPOT);
    root.append(
      column(this.#settings, this.#seats, this.#step, this.#drillScore, this.#answer.parts[0]),
      column(...this.#answer.parts.slice(1)),
    );
  }

  get address(): string {
    return addressOf(this.#position.spot);
  }

  open(address: string): void {
    let position = this.#position;
    try {
      if (address !== "#spot") position = positionOf(this.razz, spotAt(this.razz, address));
    } catch (error) {
      report(
        `The spot in the address cannot be read: ${error instanceof Error ? error.message : error}`,
      );
    }
    this.#show(position);
  }

  close(): void {
    this.#endDrill();
    this.#answer.clear();
  }

  #go(spot: Spot, before?: Position): void {
    report("");
    this.#show(positionOf(this.razz, spot, before));
  }

  /** The browser's Back returns to the spot that this replaces. */
  #startAgain(players: number): void {
    history.pushState(null, "", this.address);
    this.#go({ ...NEW_SPOT, stakes: this.#position.spot.stakes, players });
  }

  #show(position: Position): void {
    this.#endDrill();
    [this.#position, this.#chosen] = [position, undefined];
    history.replaceState(null, "", this.address);
    this.#answer.show(position);
    this.#draw();
  }

  #endDrill(): void {
    this.#drill?.stop();
    this.#drill = undefined;
  }

  #draw(): void {
    const drill = this.#drill;
    const { spot, view, wait, cards } = drill?.position ?? this.#position;
    redraw(
      this.#settings,
      row(
        select("Players", PLAYERS_CHOICES, `${spot.players}`, (count) =>
          this.#startAgain(Number(count)),
        ),
        select("Stakes", STAKES_CHOICES, spot.stakes, (stakes) =>
          this.#go({ ...this.#position.spot, stakes: stakes as Stakes }),
        ),
      ),
    );
    const control = drill ? undefined : this.#control;
    redraw(
      this.#seats,
      ...drawSeats(this.razz, view, {
        waitedFor: wait?.seat,
        control,
        cardsOf: (seat) => cards[seat] ?? [],
      }),
    );
    const leave = button("Stop the drill", () => this.#show(this.#position));
    redraw(this.#step, ...(drill?.controls(leave) ?? [...this.#nextStep(), this.#tools()]));
    redraw(this.#drillScore, ...(drill?.results() ?? []));
  }

  readonly #control: CardControl = (seat, place) => {
    const { cards, view, stepOf } = this.#position;
    const card = seat === null ? view.community : cards[seat]?.[place];
    if (isDown(place) && seat !== YOU) return undefined;
    const own: Chosen = isDown(place)
      ? { list: "hole", index: Math.min(place, 2) }
      : { list: "steps", index: stepOf.get(card as Card) ?? 0 };
    const isChosen = own.list === this.#chosen?.list && own.index === this.#chosen.index;
    const press = () => {
      this.#chosen = isChosen ? undefined : own;
      this.#draw();
    };
    return { isChosen, press };
  };

  #nextStep(): Child[] {
    const { spot, view, wait, hasDroppedSteps } = this.#position;
    const heading = (text: string) => [
      hasDroppedSteps && note("The steps that no longer fit have been dropped."),
      element("h2", { role: "status" }, text),
    ];
    const add = (step: string) => this.#go({ ...spot, steps: [...spot.steps, step] });
    const left = (rank: string) => unused(spot, rank);
    if (this.#chosen) {
      const { list, index } = this.#chosen;
      return [
        ...heading("Change that card to"),
        ...drawPicker(left, (card) => this.#change(list, index, card)),
      ];
    }
    if (wait?.kind === "card") {
      const whose =
        wait.seat === null
          ? "the community card"
          : wait.seat === YOU
            ? "your up-card"
            : `the up-card of ${seatName(wait.seat).toLowerCase()}`;
      return [...heading(`Choose ${whose}`), ...drawPicker(left, add)];
    }
    if (wait?.kind !== "action" || wait.seat === null) return heading("The betting is over");
    const missing = wait.seat === YOU ? view.hole.indexOf(null) : -1;
    return [
      ...heading(
        wait.seat === YOU
          ? "Your turn: choose, to go on"
          : `What does ${seatName(wait.seat).toLowerCase()} do?`,
      ),
      choices(view, (action) => add(action.charAt(0))),
      ...(missing < 0
        ? []
        : [
            element("h3", {}, "Choose a down card of yours"),
            ...drawPicker(left, (card) => this.#change("hole", missing, card)),
          ]),
    ];
  }

  #change(list: Chosen["list"], index: number, card: Card): void {
    const { spot, cards } = this.#position;
    const down = cards[YOU]?.filter((_, place) => isDown(place)) ?? [];
    const changed = (list === "hole" ? down : spot.steps).with(index, card);
    this.#go({ ...spot, [list]: changed }, this.#position);
  }

  #tools(): HTMLElement {
    const { spot } = this.#position;
    const undo = button("Undo", () => this.#go({ ...spot, steps: spot.steps.slice(0, -1) }), "U");
    undo.disabled = spot.steps.length === 0;
    const drill = button("Drill this spot", () => this.#startDrill(), "D");
    drill.disabled = !isYourTurn(this.#position);
    const clear = button("Start again", () => this.#startAgain(spot.players));
    return element(
      "div",
      {},
      element("p", { className: "row" }, undo, clear, drill),
      note(
        "Choose a card on the table to change it. The address holds the spot, so you can share it.",
      ),
    );
  }

  #startDrill(): void {
    this.#answer.clear();
    this.#drill = new Drill(this.razz, this.#position, () => this.#draw());
    this.#draw();
  }
}
