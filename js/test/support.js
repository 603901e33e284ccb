import assert from "node:assert/strict";
import { load, RazzError } from "razz";

export const razz = await load();

export function seated(options = {}, seats = [1, 2, 4]) {
  const table = razz.table({}, { seats: 6, seed: 1, ...options });
  for (const seat of seats) table.sit(seat, 200);
  return table;
}

export function dealt(options, seats) {
  const table = seated(options, seats);
  table.startHand();
  return table;
}

/** For assert.throws and assert.rejects. */
export function refusal(code, message = /./) {
  return (error) => {
    assert.ok(error instanceof RazzError, error);
    assert.equal(error.code, code, error);
    assert.match(error.message, message);
    return true;
  };
}

export function assertFrozen(value) {
  if (typeof value !== "object" || value === null) return;
  assert.ok(Object.isFrozen(value));
  Object.values(value).forEach(assertFrozen);
}
