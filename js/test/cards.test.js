import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HOLES, load } from "razz";
import { assertFrozen, razz, refusal } from "./support.js";

test("the engine is loaded once, has vectors, and is of the package's version", async () => {
  const { version } = JSON.parse(readFileSync(new URL(import.meta.resolve("razz/package.json"))));
  assert.deepEqual([await load(), razz.backend(), razz.version], [razz, "simd128", version]);
});

test("ranking", () => {
  assert.equal(razz.evaluate("A2345KK"), 1);
  assert.equal(razz.evaluate(["Kc", "Kd", "Kh", "Ks", "Qs"]), 6175);
  assert.equal(razz.describe(razz.evaluate("A335588")), "3-3-8-5-A");
  assert.ok(razz.evaluateBoard("QJT") < razz.evaluateBoard("99A"));
  assert.deepEqual(razz.parseCards("[a♠, 10h]"), ["As", "Th"]);
  assert.deepEqual([HOLES.length, HOLES[0], HOLES[1], HOLES[13]], [91, "AA", "A2", "22"]);
});

test("the vector kernel ranks as one hand does, and names the first bad row", () => {
  const names = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
  let state = 1;
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  for (const width of [5, 6, 7]) {
    const rows = Array.from({ length: 20_003 }, () => {
      const deck = [...names.keys()];
      return Array.from({ length: width }, () => deck.splice(below(deck.length), 1)[0]);
    });
    const ids = Uint8Array.from(rows.flat());
    const oneByOne = rows.map((row) => razz.evaluate(row.map((id) => names[id])));
    assert.deepEqual([...razz.evaluateBatch(ids, width)], oneByOne);
    for (const bad of [52, 255, ids[777 * width]]) {
      const damaged = ids.with(777 * width + 3, bad);
      assert.throws(() => razz.evaluateBatch(damaged, width), refusal("bad_argument", /row 777/));
    }
  }
  assert.equal(razz.evaluateBatch(new Uint8Array(), 7).length, 0);
});

test("equity", async () => {
  const exact = razz.equity(["A23", ["6c", "7c", "8c"]], { dead: "KK" });
  assert.deepEqual(
    [exact.exact, exact.samples, exact.seed, exact.stderr],
    [true, null, null, [0, 0]],
  );
  assertFrozen(exact);
  const options = { dead: "KK", method: "sample", samples: 100_000 };
  const sampled = razz.equity(["A23", "678"], options);
  const again = { ...options, seed: sampled.seed };
  assert.deepEqual(await razz.equityAsync(["A23", "678"], again), sampled);
  const seeded = razz.equity(["A23", "678"], { ...options, seed: 1 });
  assert.ok(Math.abs(seeded.equity[0] - exact.equity[0]) < 4 * seeded.stderr[0]);
});
