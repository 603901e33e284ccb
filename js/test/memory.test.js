import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { dealt, razz, refusal } from "./support.js";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

function heaps() {
  gc();
  return { module: razz.memory(), script: process.memoryUsage().heapUsed };
}

test("100,000 tables that are dropped in one loop leave both heaps flat", () => {
  const kept = dealt();
  const drop = (count) => {
    for (let made = 0; made < count; made++) assert.equal(dealt().view(1).turn, kept.turn);
    return heaps();
  };
  const [before, after] = [drop(2000), drop(100_000)];
  assert.equal(after.module, before.module);
  assert.ok(after.script - before.script < 2 ** 21, `${before.script} to ${after.script}`);
});

test("tables that are kept play on as if they had never moved out", () => {
  const tables = Array.from({ length: 1500 }, (_, seed) => dealt({ seed }));
  const step = (table) => {
    const { kind, seat } = table.waitingFor ?? {};
    if (kind === "action") table.act(razz.decide("random", table.view(seat)), seat);
  };
  for (let round = 0; round < 5; round++) tables.forEach(step);
  for (const seed of [0, 700, 1499]) {
    const alone = dealt({ seed });
    for (let round = 0; round < 5; round++) step(alone);
    assert.equal(tables[seed].save(), alone.save());
  }
});

test("the collector frees what is dropped, so that its room is used again", async () => {
  const keep = () => {
    const tables = Array.from({ length: 4000 }, () => dealt());
    // Using each again gives them all room.
    return tables.reduce((turns, table) => turns + table.turn, 0);
  };
  keep();
  const before = razz.memory();
  for (let round = 0; round < 4; round++) {
    gc();
    await setTimeout(50);
    keep();
  }
  assert.ok(razz.memory() < 1.3 * before, `${before} to ${razz.memory()}`);
});

test("strategies and refusals leave the heap flat", async () => {
  const [expert, table] = [await razz.expert(), dealt()];
  const file = expert.save();
  const work = (count) => {
    for (let made = 0; made < count; made++) razz.loadStrategy(file);
    for (let made = 0; made < 500 * count; made++) {
      expert.withStyle({ noise: 0.1 }).withSearch();
      assert.throws(() => table.sit(1, 5));
    }
    return razz.memory();
  };
  const [, settled, ...later] = [10, 10, 10, 10, 10, 40].map(work);
  assert.equal(later.at(-1), settled);
});

test("what is disposed of is refused, and what was made from it goes on", async () => {
  const [table, expert] = [dealt(), await razz.expert()];
  const [view, styled] = [table.view(table.waitingFor.seat), expert.withStyle()];
  const action = razz.decide(expert, view);
  const solution = await razz.solve(["A25K72 x", "A368Q3 x"], { pot: 84 });
  for (const each of [table, expert, solution, table, expert, solution]) each[Symbol.dispose]();
  for (const use of [
    () => table.view(1),
    () => table.rules,
    () => razz.decide(expert, view),
    () => solution.at(),
    () => solution.save(),
  ]) {
    assert.throws(use, refusal("bad_argument", /disposed/));
  }
  await assert.rejects(razz.simulate([expert, "tight"], 1), refusal("bad_argument", /disposed/));
  for (const bot of [styled, "expert", await razz.expert()]) {
    assert.equal(razz.decide(bot, view), action);
  }
});
