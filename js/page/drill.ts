// One spot, again and again with new down cards.
import { type Action, type Advice, HOLES, type Razz } from "razz";
import { SEED } from "./answer.js";
import { RANKS } from "./charts.js";
import { button, type Child, element, figures, note, report, row } from "./dom.js";
import { holding, type Position, positionOf, type Spot, unused } from "./spot-state.js";
import { money } from "./stakes.js";
import { choices, drawValues, grade } from "./values.js";
import { YOU } from "./words.js";

function draw(weights: readonly number[]): number {
  let left = Math.random() * weights.reduce((all, weight) => all + weight);
  const index = weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
  return index < 0 ? weights.findLastIndex((weight) => weight > 0) : index;
}

export class Drill {
  /** None while the first cards are being drawn. */
  position: Position | undefined;
  readonly #work = new AbortController();
  readonly #downCards: number;
  readonly #spot: Spot;
  /** How often the expert would get here with each two hole cards. */
  #range: readonly number[] | undefined;
  #advice: Promise<Advice> | undefined;
  #outcome: Child[] | undefined;
  #isGraded = false;
  readonly #score = { answers: 0, right: 0, loss: 0 };

  constructor(
    private readonly razz: Razz,
    from: Position,
    private readonly changed: () => void,
  ) {
    this.#spot = { ...from.spot, hole: [] };
    this.#downCards = from.view.hole.length;
    this.#begin().catch(report);
  }

  stop(): void {
    this.#work.abort();
  }

  controls(leave: HTMLElement): Child[] {
    const heading = element("h2", {}, "Drill");
    if (!this.position) return [heading, note("Dealing…"), leave];
    if (!this.#outcome) {
      return [
        heading,
        choices(this.position.view, (action) => this.#choose(action).catch(report)),
        element("p", {}, leave),
      ];
    }
    return [heading, row(this.#isGraded && button("Next cards", () => this.#deal(), "N"), leave)];
  }

  results(): Child[] {
    const { answers, right, loss } = this.#score;
    return [
      element("h2", {}, "Drill score"),
      figures({
        Right: `${right} of ${answers}`,
        Lost: money(loss),
        "A choice": money(loss / (answers || 1)),
      }),
      ...(this.#outcome ?? [
        note("Your down cards come from the range with which the expert would get here."),
      ]),
    ];
  }

  /** Any cards will do to ask for your range as the others see it. */
  async #begin(): Promise<void> {
    const { view } = positionOf(this.razz, this.#filled(""));
    const options = { seed: SEED, samples: 2, signal: this.#work.signal };
    this.#range = (await this.razz.advise(view, options)).ranges[YOU] ?? [];
    this.#deal();
  }

  #filled(first: string): Spot {
    let ranks = first;
    while (ranks.length < this.#downCards) {
      const spot = holding(this.#spot, ranks);
      ranks += RANKS[draw(RANKS.map((rank) => unused(spot, rank).length))];
    }
    return holding(this.#spot, ranks);
  }

  #deal(): void {
    this.position = positionOf(this.razz, this.#filled(HOLES[draw(this.#range ?? [])] ?? ""));
    this.#advice = this.razz.advise(this.position.view, { seed: SEED, signal: this.#work.signal });
    this.#advice.catch(report);
    [this.#outcome, this.#isGraded] = [undefined, false];
    this.changed();
  }

  async #choose(action: Action): Promise<void> {
    this.#outcome = [note("Thinking…")];
    this.changed();
    const advice = await this.#advice;
    if (!advice || !this.position) return;
    const { loss, verdict } = grade(this.position.view, advice, action);
    this.#score.answers++;
    this.#score.right += loss === 0 ? 1 : 0;
    this.#score.loss += loss;
    this.#outcome = [
      element("p", { className: "verdict" }, verdict),
      drawValues(this.position.view, advice),
    ];
    this.#isGraded = true;
    this.changed();
  }
}
