/// <reference lib="esnext.disposable" preserve="true" />
import * as abi from "./abi.js";
import {
  asAccuracy,
  asBytes,
  asInt32,
  asList,
  asNumber,
  asOptions,
  optional,
} from "./arguments.js";
import type { Core } from "./core.js";
import { RazzError } from "./error.js";
import { Handle, HandleKind } from "./handle.js";
import { derive, loadFile, type Recipe } from "./recipe.js";

/** One number, or five from third street to seventh. */
export type Setting = number | readonly number[];

export interface Style {
  /** From -1 to 1: it folds less. */
  readonly looseness?: Setting;
  /** From -1 to 1: it bets and raises more. */
  readonly aggression?: Setting;
  /** From 0 to 1: it errs more. */
  readonly noise?: Setting;
}

export type SimplePlayer = "caller" | "random" | "tight" | "loose" | "equity";
/** "solver" is the expert with search from sixth street, and "master" with it from third. */
export type Player = SimplePlayer | "expert" | "solver" | "master" | Strategy;

/** @internal */
export const SIMPLE_PLAYERS = {
  caller: abi.PLAYER_CALLER,
  random: abi.PLAYER_RANDOM,
  tight: abi.PLAYER_TIGHT,
  loose: abi.PLAYER_LOOSE,
  equity: abi.PLAYER_EQUITY,
};

function asSetting(value: unknown, name: string): number[] {
  const streets = 5;
  if (Array.isArray(value)) return asList(value, name, [streets, streets], asNumber);
  return Array(streets).fill(asNumber(value ?? 0, name));
}

/** @internal Makes strategies, and keeps what they have in common. */
export class Strategies {
  readonly files: HandleKind;
  /** These share their file's charts. */
  readonly derived: HandleKind;
  #count = 0;

  constructor(readonly core: Core) {
    const kind = (room: number) =>
      new HandleKind("strategy", room, core.c.razz_strategy_free, (_, make) => make);
    this.files = kind(4);
    this.derived = kind(16);
  }

  /** Throws if it is no strategy's. */
  file(bytes: Uint8Array): StrategyFile {
    const handle = new Handle(this.files, loading(this.core, bytes));
    const file = { id: this.#count++, bytes, handle };
    handle.pointer(file);
    return file;
  }

  load(given: unknown): Strategy {
    return new Strategy(this, this.file(new Uint8Array(asBytes(given, "a strategy's file"))));
  }
}

/** @internal */
export interface StrategyFile {
  readonly id: number;
  readonly bytes: Uint8Array;
  readonly handle: Handle;
}

type Changes = Omit<Recipe, "file">;

function loading(core: Core, bytes: Uint8Array): () => number {
  return () => loadFile(core, bytes);
}

function deriving(core: Core, file: StrategyFile, changes: Changes): () => number {
  return () => derive(core, file.handle.pointer(file), changes);
}

/** A way to play whole hands, at any table and under any rules. It never changes. */
export class Strategy {
  readonly #strategies: Strategies;
  readonly #changes: Changes | undefined;
  readonly #derived: Handle | undefined;
  #file: StrategyFile | undefined;

  /** @internal */
  constructor(strategies: Strategies, file: StrategyFile, changes?: Changes) {
    this.#strategies = strategies;
    this.#file = file;
    this.#changes = changes;
    if (!changes) return;
    this.#derived = new Handle(strategies.derived, deriving(strategies.core, file, changes));
    this.#derived.pointer(this);
  }

  /** @internal */
  get pointer(): number {
    const file = this.#open();
    return this.#derived ? this.#derived.pointer(this) : file.handle.pointer(file);
  }

  /** @internal */
  get recipe(): Recipe {
    const { id, bytes } = this.#open();
    return { file: { id, bytes }, ...this.#changes };
  }

  /** The same strategy in this style, in place of any that it has. */
  withStyle(style: Style = {}): Strategy {
    const given = asOptions(style, ["looseness", "aggression", "noise"], "style");
    return this.#with({
      style: {
        looseness: asSetting(given.looseness, "looseness"),
        aggression: asSetting(given.aggression, "aggression"),
        noise: asSetting(given.noise, "noise"),
      },
    });
  }

  /** Solves each street as it comes, once the pot is heads-up on `street` or later: by default, sixth. */
  withSearch(accuracy?: number, options?: { readonly street?: number }): Strategy {
    const { street } = asOptions(options, ["street"]);
    return this.#with({
      search: {
        accuracy: optional(accuracy, "accuracy", asAccuracy) ?? 0,
        street: optional(street, "street", asInt32) ?? 6,
      },
    });
  }

  /** Its file, which is the same in every language. */
  save(): Uint8Array {
    const { core } = this.#strategies;
    return core.getBytes((...out) => core.c.razz_strategy_save(this.pointer, ...out));
  }

  /** Frees its memory now, and not when it is collected. Strategies that were made from it go on. */
  [Symbol.dispose](): void {
    if (this.#derived) this.#derived.dispose();
    else this.#file?.handle.moveOut();
    this.#file = undefined;
  }

  #with(changes: Changes): Strategy {
    return new Strategy(this.#strategies, this.#open(), { ...this.#changes, ...changes });
  }

  #open(): StrategyFile {
    if (!this.#file) throw new RazzError("this strategy has been disposed of");
    return this.#file;
  }
}
