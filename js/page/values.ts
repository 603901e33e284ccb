// Advice, drawn.
import type { Action, Advice, View } from "razz";
import { button, element } from "./dom.js";
import { money, signed } from "./stakes.js";
import { KEYS, optionInWords, percent, verbOf } from "./words.js";

export function choices(view: View, choose: (action: Action) => void): HTMLElement {
  const buttons = view.options.map((option) => {
    const made = button(
      optionInWords(view, option),
      () => choose(option.action),
      KEYS[option.action],
    );
    return Object.assign(made, { className: option.action, name: option.action });
  });
  return element("div", { className: "row choices" }, ...buttons);
}

export function drawValues(view: View, advice: Advice): HTMLElement {
  const headings = ["Action", "Value", "±", "Expert plays it"];
  const rows = view.options.map(({ action, verb }) => {
    const mark =
      action === advice.best ? " (best)" : advice.close.includes(action) ? " (close)" : "";
    const key = element("span", { className: `key ${action}`, ariaHidden: "true" }, KEYS[action]);
    const cells = [
      signed(advice.values[action] ?? 0),
      money(advice.ci95[action] ?? 0),
      percent(advice.policy[action]),
    ];
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, key, verb + mark),
      ...cells.map((text) => element("td", {}, text)),
    );
  });
  return element(
    "table",
    { className: "values" },
    element(
      "thead",
      {},
      element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text))),
    ),
    element("tbody", {}, ...rows),
  );
}

/** A choice that cannot be told from the best loses nothing, so that chance adds up to no loss. */
export function grade(
  view: View,
  advice: Advice,
  action: Action,
): { loss: number; verdict: string } {
  const [taken, best] = [verbOf(view, action), verbOf(view, advice.best)];
  if (action === advice.best) return { loss: 0, verdict: `Your ${taken} was best.` };
  if (advice.close.includes(action)) {
    return { loss: 0, verdict: `Your ${taken} was about as good as the best choice, ${best}.` };
  }
  const loss = (advice.values[advice.best] ?? 0) - (advice.values[action] ?? 0);
  return { loss, verdict: `Your ${taken} lost ${money(loss)}. The best choice was ${best}.` };
}
