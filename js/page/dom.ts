// Text only ever goes in as text, never as HTML.
export type Child = Node | string | false | null | undefined;

const present = (children: Child[]) => children.filter((child): child is Node | string => !!child);

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export const row = (...children: Child[]) => element("div", { className: "row" }, ...children);
export const note = (...children: Child[]) => element("p", { className: "note" }, ...children);
export const column = (...children: Child[]) =>
  element("div", { className: "column" }, ...children);

/** `key` presses it from anywhere on the page. */
export function button(label: string, press: () => void, key?: string): HTMLButtonElement {
  const hint = key && element("kbd", { ariaHidden: "true" }, key);
  return element(
    "button",
    { name: label, onclick: press, ariaKeyShortcuts: key ?? null },
    label,
    hint,
  );
}

export function select(
  label: string,
  choices: readonly (readonly [value: string, text: string])[],
  chosen: string,
  choose: (value: string) => void,
): HTMLElement {
  const options = choices.map(([value, text]) =>
    element("option", { value, selected: value === chosen }, text),
  );
  const list = element("select", { name: label, onchange: () => choose(list.value) }, ...options);
  return element("label", {}, label, list);
}

export function figures(named: Readonly<Record<string, string>>): HTMLElement {
  const pairs = Object.entries(named).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  return element("dl", {}, ...pairs);
}

/** Replaces a part's contents. The focus stays in it, on the control of the same name if it can. */
export function redraw(part: HTMLElement, ...children: Child[]): void {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  part.replaceChildren(...present(children));
  if (!focused) return;
  const controls = [...part.querySelectorAll<HTMLButtonElement>("[name]:enabled")];
  const same = controls.find((control) => control.name === focused.getAttribute("name"));
  part.tabIndex = -1;
  (same ?? part).focus({ preventScroll: true });
}

export function listenForKeys(): void {
  document.addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.altKey || event.metaKey || event.repeat;
    if (isModified) return;
    // A list that has the focus would take a shortcut for the start of one of its choices.
    if (event.target instanceof HTMLSelectElement && /^\w$/.test(event.key)) event.preventDefault();
    const buttons = document.querySelectorAll<HTMLButtonElement>(
      "main:not([hidden]) button:enabled",
    );
    const key = event.key.toUpperCase();
    const pressed = [...buttons].find((each) => each.ariaKeyShortcuts === key);
    if (pressed) event.preventDefault();
    pressed?.click();
  });
}

/** Shows why work failed, unless it was only cancelled. */
export function report(error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  byId("problem").textContent = error instanceof Error ? error.message : String(error);
}
