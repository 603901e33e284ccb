import { RazzError } from "./error.js";

/** A struct of razz.h. tools/abi.js describes each one. */
export interface Struct<Fields> {
  readonly bytes: number;
  read(memory: DataView, at: number): Fields;
  /** Sets its size and these fields. */
  write(memory: DataView, at: number, value: Partial<Fields>): void;
}

export function getInt64(memory: DataView, at: number): number {
  const low = memory.getInt32(at, true);
  const high = memory.getInt32(at + 4, true);
  if (high === low >> 31) return low;
  const number = high * 2 ** 32 + (low >>> 0);
  if (Number.isSafeInteger(number)) return number;
  throw new RazzError("a total is too large for a JavaScript number to hold exactly");
}

export function strided<Item>(
  at: number,
  length: number,
  step: number,
  read: (at: number) => Item,
): Item[] {
  return Array.from({ length }, (_, index) => read(at + index * step));
}

/** The members of a set that C holds as bits. */
export function bitsOf(bits: number): number[] {
  const members = [];
  for (let bit = 0; bits >>> bit !== 0; bit++) {
    if ((bits >>> bit) & 1) members.push(bit);
  }
  return members;
}

/** For an index that the core gave. */
export function item<Item>(items: ArrayLike<Item>, index: number): Item {
  return items[index] as Item;
}

/** Freezes a result, and all that is in it. */
export function frozen<Result>(result: Result): Result {
  if (typeof result === "object" && result !== null) {
    for (const part of Object.values(result)) frozen(part);
  }
  return Object.freeze(result);
}
