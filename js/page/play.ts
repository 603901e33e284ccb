// A table against bots.
import type { Action, Player, Razz, Style, Table, View } from "razz";
import { Coach } from "./coach.js";
import {
  button,
  type Child,
  column,
  element,
  figures,
  note,
  redraw,
  report,
  row,
  select,
} from "./dom.js";
import { drawSeats } from "./seats.js";
import {
  money,
  PLAYERS_CHOICES,
  SMALL_BETS_IN_A_STACK,
  STAKES,
  STAKES_CHOICES,
  type Stakes,
  signed,
  USUAL_STAKES,
} from "./stakes.js";
import { choices } from "./values.js";
import { eventInWords, seatName, streetName, YOU } from "./words.js";

/** Weakest first. */
const BOTS: Readonly<Record<string, Style | "expert" | "solver" | "master">> = {
  Beginners: { looseness: 0.6, aggression: -0.4, noise: 0.5 },
  Regulars: { looseness: 0.2, aggression: -0.1, noise: 0.2 },
  Experts: "expert",
  "Experts that solve": "solver",
  Masters: "master",
};
/** Milliseconds for a bot's turn. */
const PACES = [
  ["700", "Slow"],
  ["350", "Steady"],
  ["0", "Instant"],
] as const;

export class PlayPage {
  readonly #seats = element("section", { className: "table" });
  readonly #controls = element("section", { id: "controls" });
  readonly #scorePart = element("section", { id: "score" });
  readonly #coachPart = element("section", { id: "coach", ariaLive: "polite" });
  readonly #log = element("ol", { className: "log", tabIndex: 0, ariaLabel: "This hand" });
  readonly #settings = {
    players: 6,
    bots: "Regulars",
    stakes: USUAL_STAKES as Stakes,
    pace: 350,
    hasCoach: true,
  };
  #game = new AbortController();
  #coach: Coach | undefined;
  #score = { hands: 0, net: 0 };

  constructor(
    private readonly razz: Razz,
    root: HTMLElement,
  ) {
    root.append(
      column(this.#seats, this.#controls),
      column(
        this.#scorePart,
        this.#coachPart,
        this.#settingsPart(),
        element("section", {}, element("h2", {}, "This hand"), this.#log),
      ),
    );
    this.#restart();
  }

  #settingsPart(): HTMLElement {
    const settings = this.#settings;
    const restart = (change: Partial<typeof settings>) => {
      Object.assign(settings, change);
      this.#restart();
    };
    const coach = element("input", { type: "checkbox", name: "Coach", checked: settings.hasCoach });
    coach.onchange = () => {
      settings.hasCoach = coach.checked;
      this.#coachPart.hidden = !coach.checked;
    };
    const bots = Object.keys(BOTS).map((name) => [name, name] as const);
    return element(
      "section",
      {},
      element("h2", {}, "The game"),
      row(
        select("Players", PLAYERS_CHOICES, `${settings.players}`, (count) =>
          restart({ players: Number(count) }),
        ),
        select("Bots", bots, settings.bots, (name) => restart({ bots: name })),
        select("Stakes", STAKES_CHOICES, settings.stakes, (stakes) =>
          restart({ stakes: stakes as Stakes }),
        ),
        select("Pace", PACES, `${settings.pace}`, (pace) =>
          Object.assign(settings, { pace: Number(pace) }),
        ),
        element("label", {}, coach, "Coach"),
      ),
      note("New players, bots or stakes start a new score. Every stack is reset for each hand."),
    );
  }

  #restart(): void {
    this.#game.abort();
    this.#game = new AbortController();
    this.#score = { hands: 0, net: 0 };
    this.#coach = new Coach(this.razz, this.#coachPart, this.#settings.stakes, this.#game.signal);
    this.#drawScore();
    this.#play(this.#coach, this.#game.signal).catch(report);
  }

  async #play(coach: Coach, signal: AbortSignal): Promise<void> {
    const { players, stakes, bots } = this.#settings;
    using table = this.razz.table(STAKES[stakes], { seats: players, showdown: "all" });
    let bot: Player | undefined;
    for (;;) {
      table.stacks.forEach((stack, seat) => {
        if (stack !== null) table.leave(seat);
        table.sit(seat, SMALL_BETS_IN_A_STACK * table.rules.smallBet);
      });
      table.startHand();
      this.#drawTable(table);
      if (!bot) {
        this.#offer("Seating the bots…");
        const kind = BOTS[bots] ?? "expert";
        const expert = await this.razz.expert();
        signal.throwIfAborted();
        bot = typeof kind === "string" ? kind : expert.withStyle(kind);
      }
      await this.#playHand(table, bot, coach, signal);
      const net = table.payoffs?.[YOU] ?? 0;
      this.#score = { hands: this.#score.hands + 1, net: this.#score.net + net };
      this.#drawScore();
      const result =
        net === 0 ? "You broke even." : `You ${net > 0 ? "won" : "lost"} ${money(Math.abs(net))}.`;
      await until<void>(signal, (next) =>
        this.#offer(
          result,
          element(
            "div",
            { className: "row choices" },
            button("Next hand", () => next(), "N"),
          ),
        ),
      );
    }
  }

  async #playHand(table: Table, bot: Player, coach: Coach, signal: AbortSignal): Promise<void> {
    for (let wait = table.waitingFor; wait; wait = table.waitingFor) {
      const view = table.view(wait.seat);
      const action = await (wait.seat === YOU
        ? this.#yourTurn(view, coach, signal)
        : this.#botsTurn(table, bot, view, signal));
      signal.throwIfAborted();
      table.act(action, wait.seat, wait.turn);
      this.#drawTable(table);
    }
  }

  async #botsTurn(table: Table, bot: Player, view: View, signal: AbortSignal): Promise<Action> {
    this.#offer(
      `${seatName(view.seat ?? YOU)} is to act.`,
      element("div", { className: "choices" }),
    );
    // Once you have folded, the rest goes quickly.
    const pace = this.#settings.pace / (table.view(YOU).live[YOU] ? 1 : 4);
    const pause = new Promise((resolve) => setTimeout(resolve, pace));
    // A bot that solves takes too long for this thread. The others take microseconds.
    const action =
      bot === "solver" || bot === "master"
        ? this.razz.decideAsync(bot, view, { signal })
        : this.razz.decide(bot, view);
    return (await Promise.all([action, pause]))[0];
  }

  async #yourTurn(view: View, coach: Coach, signal: AbortSignal): Promise<Action> {
    const isCoached = this.#settings.hasCoach;
    if (isCoached) coach.consider(view);
    const hint = isCoached && button("Hint", () => coach.hint(view).catch(report), "H");
    const action = await until<Action>(signal, (choose) => {
      const buttons = choices(view, choose);
      if (hint) buttons.append(hint);
      this.#offer("Your turn.", buttons);
    });
    if (isCoached) coach.grade(view, action).then(() => this.#drawScore(), report);
    return action;
  }

  readonly #status = element("p", { role: "status" });

  #offer(status: string, ...controls: Child[]): void {
    this.#status.textContent = status;
    redraw(this.#controls, ...controls, this.#status);
  }

  #drawTable(table: Table): void {
    const view = table.view(YOU);
    redraw(this.#seats, ...drawSeats(this.razz, view, { waitedFor: table.waitingFor?.seat }));
    const told = view.events.filter(({ kind }) => kind !== "ante" && kind !== "deal");
    const lines = told.flatMap((event, index) => [
      event.street !== told[index - 1]?.street &&
        element("li", { className: "street" }, streetName(event.street)),
      element("li", {}, `${seatName(event.seat ?? YOU)}: ${eventInWords(view, event)}`),
    ]);
    redraw(this.#log, ...lines);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  #drawScore(): void {
    const { hands, net } = this.#score;
    const { bigBet } = this.razz.rules(STAKES[this.#settings.stakes]);
    redraw(
      this.#scorePart,
      figures({
        Hands: `${hands}`,
        Net: signed(net),
        "Big bets": (net / bigBet).toLocaleString("en", {
          maximumFractionDigits: 1,
          signDisplay: "exceptZero",
        }),
        Mistakes: money(this.#coach?.loss ?? 0),
      }),
    );
  }
}

/** Waits for the player, unless the game is ended first. */
function until<Value>(
  signal: AbortSignal,
  offer: (give: (value: Value) => void) => void,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    offer((value) => {
      signal.removeEventListener("abort", abort);
      resolve(value);
    });
  });
}
