// A triangle of the 91 pairs of hole cards: the lower rank by row, and the higher by column.
import { HOLES, type RangeAdvice, type View } from "razz";
import { type Child, element, note } from "./dom.js";
import { signed } from "./stakes.js";
import { KEYS, verbOf } from "./words.js";

export const RANKS = [...new Set(HOLES.join(""))];

const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const placeOf = (hole: string) => [...hole].map((rank) => RANKS.indexOf(rank));

function triangle(label: string, cell: (hole: string, index: number) => HTMLElement): HTMLElement {
  const cells = HOLES.map((hole, index) => {
    const [low = 0, high = 0] = placeOf(hole);
    const made = cell(hole, index);
    made.style.gridArea = `${low + 1} / ${high + 1}`;
    return made;
  });
  return element("div", { className: "chart", role: "group", ariaLabel: label }, ...cells);
}

/** The chart is one stop for Tab, and the arrows move in it. */
function moveFocus(chart: HTMLElement, event: KeyboardEvent): void {
  const [down, right] = MOVES[event.key] ?? [];
  if (down === undefined || right === undefined) return;
  event.preventDefault();
  const from = event.target as HTMLButtonElement;
  const [low = 0, high = 0] = placeOf(from.value);
  const to = chart.children[HOLES.indexOf(`${RANKS[low + down]}${RANKS[high + right]}`)];
  if (!(to instanceof HTMLButtonElement)) return;
  [from.tabIndex, to.tabIndex] = [-1, 0];
  to.focus();
}

export function drawChart(
  view: View,
  advice: RangeAdvice,
  own: string | undefined,
  choose: (hole: string) => void,
): Child[] {
  const chart = triangle("The best action with each two hole cards", (hole, index) => {
    const best = advice.best[index];
    const isClose = (advice.close[index]?.length ?? 0) > 0;
    const about = best
      ? `${hole}: ${verbOf(view, best)}, ${signed(advice.values[index]?.[best] ?? 0)}${isClose ? ", close" : ""}`
      : `${hole} cannot be held`;
    return element(
      "button",
      {
        className: best ?? "",
        name: `hole ${hole}`,
        value: hole,
        title: about,
        ariaLabel: about,
        ariaPressed: `${hole === own}`,
        ariaDisabled: `${!best}`,
        tabIndex: hole === (own ?? HOLES[0]) ? 0 : -1,
        onclick: () => best && choose(hole),
      },
      hole,
      element("b", {}, best ? KEYS[best] + (isClose ? "?" : "") : "–"),
    );
  });
  chart.addEventListener("keydown", (event) => moveFocus(chart, event));
  const keys = view.options.flatMap(({ action, verb }) => [
    element("span", { className: `key ${action}` }, KEYS[action]),
    `${verb}. `,
  ]);
  return [
    chart,
    note(...keys, "A ? means that another action is close. Choose a square to hold those cards."),
  ];
}

export function drawRange(label: string, chances: readonly number[]): HTMLElement {
  const most = Math.max(...chances);
  return triangle(label, (hole, index) => {
    const chance = chances[index] ?? 0;
    const text = chance < 0.0005 ? "–" : (100 * chance).toFixed(1);
    const made = element("span", {}, hole, element("b", {}, text));
    made.style.background = `rgb(86 180 233 / ${chance / most})`;
    return made;
  });
}
