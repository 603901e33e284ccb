// Grades your decisions at the table, without holding up the hand.
import type { Action, Advice, Razz, View } from "razz";
import { type Child, element, note, redraw, report } from "./dom.js";
import { addressOf, spotIn } from "./spot-state.js";
import type { Stakes } from "./stakes.js";
import { drawValues, grade } from "./values.js";
import { streetName } from "./words.js";

export class Coach {
  /** What all the choices so far have lost. */
  loss = 0;
  #advice: Promise<Advice> | undefined;
  /** The last decision that it has spoken of, so that a slow answer cannot hide a later one. */
  #turn = -1;

  constructor(
    private readonly razz: Razz,
    private readonly part: HTMLElement,
    private readonly stakes: Stakes,
    private readonly signal: AbortSignal,
  ) {
    this.#say(note("After each choice of yours, the coach says what it lost against the best."));
  }

  /** Begins to think while you do. */
  consider(view: View): void {
    this.#advice = this.razz.advise(view, { signal: this.signal });
    this.#advice.catch(report);
  }

  async hint(view: View): Promise<void> {
    const advice = await this.#advice;
    if (advice) this.#tell(view, advice, "Now");
  }

  async grade(view: View, action: Action): Promise<void> {
    const advice = await this.#advice;
    if (!advice) return;
    const { loss, verdict } = grade(view, advice, action);
    this.loss += loss;
    this.#tell(view, advice, streetName(view.street), verdict);
  }

  #tell(view: View, advice: Advice, when: string, verdict = "these are your choices."): void {
    if (view.turn < this.#turn) return;
    this.#turn = view.turn;
    this.#say(
      element("p", { className: "verdict" }, element("b", {}, `${when}: `), verdict),
      drawValues(view, advice),
      note(
        "It takes your opponents for experts. ",
        element("a", { href: addressOf(spotIn(view, this.stakes)) }, "Study this spot"),
      ),
    );
  }

  #say(...children: Child[]): void {
    redraw(this.part, element("h2", {}, "Coach"), ...children);
  }
}
