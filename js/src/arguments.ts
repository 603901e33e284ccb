// WebAssembly would turn any value into some number, so each argument is checked first. Its range is
// left to the core.
import { RazzError } from "./error.js";

/** From 0 to 2^64 - 1. A result's is a number, unless it is too large for one. */
export type Seed = number | bigint;

/** Longer than anything that the core reads as text. */
const LONGEST_TEXT = 2 ** 20;

export function refuseType(name: string, wanted: string, value: unknown): never {
  const kind = Array.isArray(value) ? "an array" : value === null ? "null" : typeof value;
  throw new TypeError(`${name} must be ${wanted}, not ${kind}`);
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}

export function asNumber(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuseType(name, "a number", value);
}

export function asInteger(value: unknown, name: string, least = Number.MIN_SAFE_INTEGER): number {
  const number = asNumber(value, name);
  if (!Number.isSafeInteger(number)) {
    throw new RazzError(`${name} must be a whole number below 2^53, not ${number}`);
  }
  if (number < least) throw new RazzError(`${name} must be at least ${least}, not ${number}`);
  return number;
}

/** Never negative, since C gives some of those a meaning. */
export function asInt32(value: unknown, name: string, least = 0): number {
  const number = asInteger(value, name, least);
  if (number >= 2 ** 31) throw new RazzError(`${name} is far out of range: ${number}`);
  return number;
}

export function asFlag(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuseType(name, "true or false", value);
}

export function asText(value: unknown, name: string): string {
  if (typeof value !== "string") refuseType(name, "text", value);
  if (value.length > LONGEST_TEXT) throw new RazzError(`${name} is over 1 MiB long`);
  if (value.includes("\0")) throw new RazzError(`${name} holds a null character`);
  return value;
}

export function asBytes(value: unknown, name: string): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return refuseType(name, "a Uint8Array or an ArrayBuffer", value);
}

export function asChoice<Name extends string>(
  value: unknown,
  name: string,
  choices: Readonly<Record<Name, number>>,
): number {
  if (typeof value === "string" && Object.hasOwn(choices, value)) return choices[value as Name];
  const wanted = `one of ${Object.keys(choices).map(quote).join(", ")}`;
  if (typeof value !== "string") refuseType(name, wanted, value);
  throw new RazzError(`${name} must be ${wanted}; not ${quote(value)}`);
}

export function asList<Item>(
  value: unknown,
  name: string,
  [least, most]: readonly [number, number],
  asItem: (item: unknown, name: string) => Item,
): Item[] {
  if (!Array.isArray(value)) refuseType(name, "an array", value);
  if (value.length < least || value.length > most) {
    const wanted = least === most ? least : `${least} to ${most}`;
    throw new RazzError(`${name} must have ${wanted} items, not ${value.length}`);
  }
  return Array.from(value, (each, index) => asItem(each, `${name}[${index}]`));
}

export function asObject(value: unknown, name: string): Record<string, unknown> {
  const isRecord = Object.prototype.toString.call(value) === "[object Object]";
  return isRecord ? (value as Record<string, unknown>) : refuseType(name, "a plain object", value);
}

/** A misspelt option would otherwise be passed over. */
export function asOptions<Name extends string>(
  value: unknown,
  names: readonly Name[],
  name = "options",
): Partial<Record<Name, unknown>> {
  const options = value === undefined ? {} : asObject(value, name);
  for (const key of Object.keys(options)) {
    if (!names.includes(key as Name)) {
      throw new TypeError(`${name} has no ${quote(key)}; it takes ${names.join(", ")}`);
    }
  }
  return options as Partial<Record<Name, unknown>>;
}

/** From an object such as `{ 2: "8-8-!" }`. */
export function asBySeat<Item>(
  value: unknown,
  name: string,
  seats: number,
  asItem: (item: unknown, name: string) => Item,
): (Item | undefined)[] {
  const keys = Array.from({ length: seats }, (_, seat) => String(seat));
  const given = asOptions(value, keys, name);
  return keys.map((key) => optional(given[key], `${name}[${key}]`, asItem));
}

export function optional<Value>(
  value: unknown,
  name: string,
  check: (value: unknown, name: string) => Value,
): Value | undefined {
  return value === undefined || value === null ? undefined : check(value, name);
}

/** For an option whose 0 means its default in C. */
export function asCount(value: unknown, name: string): number {
  return asInteger(value, name, 1);
}

export function asAccuracy(value: unknown, name: string): number {
  if (asNumber(value, name) === 0) throw new RazzError(`${name} must be above 0`);
  return value as number;
}

/** The fields of a C struct. */
export function asSeed(value: unknown): { seed: bigint; seeded: number } {
  if (value === undefined || value === null) return { seed: 0n, seeded: 0 };
  const seed = typeof value === "bigint" ? value : BigInt(asInteger(value, "seed"));
  if (seed < 0n || seed >= 2n ** 64n) throw new RazzError("seed must be from 0 to 2^64 - 1");
  return { seed, seeded: 1 };
}

export function seedFrom(seed: bigint): Seed {
  return seed <= Number.MAX_SAFE_INTEGER ? Number(seed) : seed;
}
