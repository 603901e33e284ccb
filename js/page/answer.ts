// What the engine makes of a spot: values, the chart of all holdings, and ranges.
import { type Advice, HOLES, type Razz } from "razz";
import { drawChart, drawRange } from "./charts.js";
import { type Child, element, note, redraw, report } from "./dom.js";
import { addressOf, holding, type Position, positionOf, type Spot } from "./spot-state.js";
import { drawValues } from "./values.js";
import { percent, seatName, YOU } from "./words.js";

/** So that all who open one address see the same figures. */
export const SEED = 1;

export const isYourTurn = ({ wait }: Position) => wait?.kind === "action" && wait.seat === YOU;

const hasHole = ({ view }: Position) => !view.hole.includes(null);

export class Answer {
  readonly parts = [element("section"), element("section"), element("section")] as const;
  #work = new AbortController();
  /** It does not depend on your hole cards, so it is kept while they change. */
  #chart:
    | { key: string; work: AbortController; advice: ReturnType<Razz["adviseRange"]> }
    | undefined;

  constructor(
    private readonly razz: Razz,
    private readonly go: (spot: Spot) => void,
  ) {}

  clear(): void {
    this.#work.abort();
    this.#dropChart();
    for (const part of this.parts) redraw(part);
  }

  show(position: Position): void {
    if (!isYourTurn(position)) {
      this.clear();
      redraw(this.parts[0], note("The values come when it is your turn."));
      return;
    }
    this.#work.abort();
    this.#work = new AbortController();
    this.#values(position, this.#work.signal).catch(report);
    this.#holdings(position, this.#work.signal).catch(report);
  }

  async #values(position: Position, signal: AbortSignal): Promise<void> {
    const [values, , ranges] = this.parts;
    const draw = (...children: Child[]) =>
      redraw(values, element("h2", {}, "Your actions"), ...children);
    redraw(ranges);
    if (!hasHole(position))
      return draw(note("Choose your down cards, for their values and the others' ranges."));
    draw(note("Thinking…"));
    const advice = await this.razz.advise(position.view, { seed: SEED, signal });
    draw(
      drawValues(position.view, advice),
      note(
        `Your equity is ${percent(advice.equity)}. A value is what the action gains over giving up now, `,
        advice.method === "solved"
          ? "with the play from here solved. An action that the solution hardly takes has a wide margin."
          : "if everyone plays as the expert does.",
      ),
    );
    this.#ranges(position, advice);
  }

  #ranges({ view }: Position, advice: Advice): void {
    const charts = advice.ranges.flatMap((range, seat) =>
      range && seat !== YOU && view.live[seat]
        ? [element("h3", {}, seatName(seat)), drawRange(`${seatName(seat)}'s range`, range)]
        : [],
    );
    const about = note(
      "The chance, in percent, that their first two cards are of these ranks, given how they have bet.",
    );
    redraw(this.parts[2], element("h2", {}, "Their ranges"), about, ...charts);
  }

  async #holdings({ spot, view }: Position, signal: AbortSignal): Promise<void> {
    const draw = (...children: Child[]) =>
      redraw(this.parts[1], element("h2", {}, "All holdings"), ...children);
    const blank = { ...spot, hole: [] };
    const key = addressOf(blank);
    if (this.#chart?.key !== key) this.#dropChart();
    if (view.street === 7) return draw(note("There is a chart up to sixth street."));
    if (!this.#chart) {
      const [work, bar] = [new AbortController(), element("progress", { ariaLabel: "Thinking" })];
      const onProgress = (value: number, max: number) => Object.assign(bar, { max, value });
      const options = { seed: SEED, signal: work.signal, onProgress };
      draw(bar);
      this.#chart = {
        key,
        work,
        advice: this.razz.adviseRange(positionOf(this.razz, blank).view, options),
      };
    }
    const advice = await this.#chart.advice;
    signal.throwIfAborted();
    const [first, second] = view.hole.map((card) => card?.[0]);
    const own = HOLES.find((hole) => hole === `${first}${second}` || hole === `${second}${first}`);
    draw(...drawChart(view, advice, own, (hole) => this.go(holding(spot, hole))));
  }

  #dropChart(): void {
    this.#chart?.work.abort();
    this.#chart = undefined;
  }
}
