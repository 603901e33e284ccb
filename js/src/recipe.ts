// A strategy as plain data, from which this thread or a worker can make it.
import type { Core } from "./core.js";

/** Five numbers each, from third street to seventh. */
export type StyleByStreet = Record<"looseness" | "aggression" | "noise", readonly number[]>;

export interface Recipe {
  /** A worker is sent the bytes of each file only once. */
  readonly file: { readonly id: number; readonly bytes?: Uint8Array };
  readonly style?: StyleByStreet;
  /** An accuracy of 0 is the default. */
  readonly search?: { readonly accuracy: number; readonly street: number };
}

export function loadFile(core: Core, bytes: Uint8Array): number {
  return core.getNumber((at) => core.c.razz_strategy_load(core.put(bytes), bytes.length, at));
}

/** A new strategy, from the one that its file holds. The recipe has a style or a search. */
export function derive(core: Core, base: number, { style, search }: Omit<Recipe, "file">): number {
  const put = (numbers: readonly number[]) => core.put(Float64Array.from(numbers));
  const styled = style
    ? core.getNumber((at) =>
        core.c.razz_strategy_with_style(
          base,
          put(style.looseness),
          put(style.aggression),
          put(style.noise),
          at,
        ),
      )
    : 0;
  if (!search) return styled;
  try {
    return core.getNumber((at) =>
      core.c.razz_strategy_with_search_from(styled || base, search.accuracy, search.street, at),
    );
  } finally {
    core.c.razz_strategy_free(styled);
  }
}
