import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { assertFrozen, razz, refusal } from "./support.js";

const spot = razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r");
const FIFTH = ["(xx)5 K 7", "(xx)6 8 Q"];
/** Each would take minutes at least. */
const ENDLESS = {
  simulate: (control) => razz.simulate(["tight", "expert"], 1e12, control),
  equity: (control) =>
    razz.equityAsync(["A23", "456"], { method: "sample", samples: 1e14, ...control }),
  advise: (control) => razz.advise(spot, { samples: 1e7, players: "equity", ...control }),
  adviseRange: (control) => razz.adviseRange(spot, { samples: 1e5, ...control }),
  solve: (control) => razz.solve(FIFTH, { pot: 84, accuracy: 1e-6, ...control }),
};

async function assertItGoesOn() {
  assert.deepEqual(
    (await razz.simulate(["random", "random"], 100_000, { seed: 1 })).net,
    [1062, -1062],
  );
}

for (const [name, start] of Object.entries(ENDLESS)) {
  test(`${name} stops on a signal, or when its callback throws`, async () => {
    const [controller, reason] = [new AbortController(), new Error("enough")];
    const { signal } = controller;
    const isReason = (error) => error === reason;
    await assert.rejects(start({ signal, onProgress: () => controller.abort(reason) }), isReason);
    await assert.rejects(start({ signal }), isReason);
    const fail = () => {
      throw reason;
    };
    await assert.rejects(start({ onProgress: fail }), isReason);
    await assert.rejects(start({ onProgress: async () => fail() }), isReason);
    await assertItGoesOn();
  });
}

test("calls wait their turn, and can be stopped while they do", async () => {
  const controllers = Array.from({ length: 300 }, () => new AbortController());
  const endless = controllers.map(({ signal }) =>
    ENDLESS.equity({ signal }).catch(({ name }) => name),
  );
  const last = assertItGoesOn();
  await setTimeout(100);
  for (const controller of controllers.toReversed()) controller.abort();
  assert.deepEqual(new Set(await Promise.all(endless)), new Set(["AbortError"]));
  await last;
});

test("progress rises to the total, and a signal keeps no listener", async () => {
  const [told, { signal }] = [[], new AbortController()];
  const onProgress = (done, total) => told.push(done / total);
  const result = await razz.simulate(["tight", "loose"], 3_000_000, { onProgress, signal });
  assert.deepEqual([told.length > 1, told.at(-1), told.toSorted((a, b) => a - b)], [true, 1, told]);
  assert.deepEqual(getEventListeners(signal, "abort"), []);
  assert.deepEqual(
    await razz.simulate(["tight", "loose"], 3_000_000, { seed: result.seed }),
    result,
  );
  assertFrozen(result);
});

test("runs of one seed add up", async () => {
  const net = async (hands, firstHand) =>
    (await razz.simulate(["tight", "loose"], hands, { seed: 5, firstHand })).net[0];
  assert.equal(
    (await net(700, 2 ** 40)) + (await net(300, 2 ** 40 + 700)),
    await net(1000, 2 ** 40),
  );
});

test("a total that a number cannot hold exactly is refused", async () => {
  const rules = { smallBet: 5e8, ante: 1e9, rakeBps: 10_000 };
  const run = razz.simulate(Array(8).fill("caller"), 1_000_000, { rules });
  await assert.rejects(run, refusal("bad_argument", /too large/));
});

test("a solve that will not fit is refused before it starts", async () => {
  const [told, options] = [[], { pot: 84, rules: { maxBets: 6 } }];
  assert.ok(razz.treeSize(FIFTH, options).memory > 1.2e9);
  const solving = razz.solve(FIFTH, { ...options, onProgress: (done) => told.push(done) });
  await assert.rejects(solving, refusal("out_of_memory", /needs .* GB of memory/));
  assert.deepEqual(told, []);
  await assertItGoesOn();
});

test("a solution is saved and loaded", async () => {
  const solution = await razz.solve(["(xx)5 K 7 2", "(xx)6 8 Q 3"], { pot: 84 });
  const loaded = razz.loadSolution(solution.save());
  assert.deepEqual([{ ...loaded }, loaded.at("r c")], [{ ...solution }, solution.at("r c")]);
  assert.deepEqual([solution.at().strategy.length, solution.at("r c").strategy.length], [91, 1183]);
  assert.throws(() => solution.at("r f"), refusal("bad_argument"));
  assert.throws(() => razz.loadSolution(new Uint8Array(99)), refusal("bad_save"));
});

test("one signal stops many calls, through one listener", async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const calls = Array.from({ length: 30 }, () =>
    razz.simulate(["tight", "tight"], 1e12, { signal }),
  );
  await setTimeout(100);
  assert.equal(getEventListeners(signal, "abort").length, 1);
  controller.abort();
  for (const { reason } of await Promise.allSettled(calls)) assert.equal(reason, signal.reason);
});
