// One spot, again and again with new down cards.
import { type Action, type Advice, HOLES, type Razz } from "razz";
import { SEED } from "./answer.js";
import { RANKS } from "./charts.js";
import { button, type Child, element, figures, note, report, row } from "./dom.js";
import { holding, type Position, positionOf, type Spot, unused } from "./spot-state.js";
import { money } from "./stakes.js";
import { choices, drawValues, grade } from "./values.js";
import { YOU } from "./words.js";

/** Evenly spread, so that the decisions at them show how a player mixes. */
const RANDOMS = Array.from({ length: 32 }, (_, index) => (index + 0.5) / 32);
/** So that some card can be drawn for a line that the expert would never take. */
const LEAST_LIKELIHOOD = 1e-4;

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
    const { view } = positionOf(this.razz, this.#anyCards());
    const options = { seed: SEED, samples: 2, signal: this.#work.signal };
    const [advice] = await Promise.all([this.razz.advise(view, options), this.razz.expert()]);
    this.#range = advice.ranges[YOU] ?? [];
    this.#deal();
  }

  #anyCards(): Spot {
    let ranks = "";
    while (ranks.length < this.#downCards) {
      const spot = holding(this.#spot, ranks);
      ranks += RANKS[draw(RANKS.map((rank) => unused(spot, rank).length))];
    }
    return holding(this.#spot, ranks);
  }

  /** A range names two cards. The third is as likely as the expert is to bet as you have with it. */
  #drawn(): Spot {
    const first = HOLES[draw(this.#range ?? [])] ?? "";
    const spot = holding(this.#spot, first);
    if (this.#downCards === first.length) return spot;
    const weights = RANKS.map((rank) => {
      const left = unused(spot, rank).length;
      return left && left * this.#likelihoodOnSeventh(holding(spot, first + rank));
    });
    return holding(spot, first + RANKS[draw(weights)]);
  }

  #likelihoodOnSeventh(spot: Spot): number {
    let likelihood = 1;
    for (let step = spot.steps.length - 1; step >= 0; step--) {
      const { view, wait } = positionOf(this.razz, { ...spot, steps: spot.steps.slice(0, step) });
      if (view.street < 7 || wait?.kind !== "action") break;
      if (wait.seat !== YOU) continue;
      const taken = RANDOMS.filter(
        (random) => this.razz.decide("expert", view, { random })[0] === spot.steps[step],
      );
      likelihood *= Math.max(taken.length / RANDOMS.length, LEAST_LIKELIHOOD);
    }
    return likelihood;
  }

  #deal(): void {
    this.position = positionOf(this.razz, this.#drawn());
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
