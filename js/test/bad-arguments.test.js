import assert from "node:assert/strict";
import { test } from "node:test";
import { RazzError } from "razz";
import { dealt, razz, refusal } from "./support.js";

const circular = {};
circular.self = circular;
const JUNK = [
  ...[
    undefined,
    null,
    true,
    Number.NaN,
    Number.POSITIVE_INFINITY,
    -1,
    0,
    0.5,
    2 ** 32,
    2 ** 53,
    2n ** 64n,
  ],
  ...["", "junk", "A23\0", "\ud800", "x".repeat(2 ** 21), Symbol.iterator, () => {}],
  ...[[], [null], Array(2 ** 31), {}, { junk: 1 }, circular, new Map(), new Uint8Array(3)],
];

/** The value with each of its parts replaced by each piece of junk. */
function* damaged(value, depth) {
  yield* JUNK;
  const isPlain = Array.isArray(value) || value?.constructor === Object;
  if (!isPlain || depth === 0) return;
  for (const key of Object.keys(value).slice(0, Array.isArray(value) ? 2 : undefined)) {
    for (const part of damaged(value[key], depth - 1)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part });
    }
  }
}

function* callsLike(good) {
  for (const [place, argument] of good.entries()) {
    for (const value of damaged(argument, 3)) yield good.with(place, value);
  }
}

function assertOrdinary(error) {
  // One from the engine of JavaScript itself would not name the argument.
  const isOurs = error instanceof TypeError && /must be|has no|is a function/.test(error.message);
  assert.ok(isOurs || (error instanceof RazzError && error.code !== "system_error"), error);
  assert.ok(error.message.length < 400, error.message.slice(0, 400));
}

const view = razz.spot(["(xx)Q", "(A4)9"], "c");
const seventh = ["A25K72 x", "A368Q3 x"];
const rules = razz.rules({ rakeCap: 1 });
const spot = razz.spot(["(A4)Q", "(xx)9"], "c r", { stacks: [99, 99] });
const asked = {
  players: ["tight", "tight"],
  ranges: { 1: "xx" },
  prizes: [2, 1],
  seed: 1,
  samples: 2,
};
const CALLS = {
  parseCards: [["As", "Kd"]],
  evaluate: ["A2345"],
  evaluateBoard: ["A2"],
  evaluateBatch: [new Uint8Array([0, 4, 8, 12, 16]), 5],
  describe: [1],
  equity: [["A23", "456"], { dead: "K", community: "", method: "exact", samples: 9, seed: 1 }],
  rules: [{ ...rules }],
  table: [{ smallBet: 10 }, { seats: 2, seed: 1, dealer: "auto", showdown: "ask" }],
  restoreTable: [dealt().save()],
  loadStrategy: [new Uint8Array()],
  loadSolution: [new Uint8Array()],
  decide: ["tight", { ...spot }, { random: 0.5 }],
  spot: [["(A4)Q", "(xx)9"], "c r", { rules: {}, stacks: [99, 99] }],
  treeSize: [seventh, { pot: 84, dead: "K", rules: {}, stacks: [9, 9] }],
  viewFromJson: [razz.viewToJson(view)],
  viewToJson: [{ ...view }],
  simulate: [
    ["tight", "loose"],
    9,
    { stacks: [9, 9], cards: { 0: "A" }, duplicate: false, firstHand: 0 },
  ],
  advise: [null, { ...asked, signal: undefined, onProgress: undefined }],
  solve: [seventh, { pot: 84, accuracy: 0.1 }],
};
CALLS.advise[0] = Object.create(null, Object.getOwnPropertyDescriptors(spot));

for (const [name, good] of Object.entries(CALLS)) {
  test(`${name} takes junk in any place`, async () => {
    let refused = 0;
    if (!name.startsWith("load")) await razz[name](...good);
    for (const call of callsLike(good)) {
      if (name === "simulate" && call[1] === 2 ** 32) continue; // which is good, but long
      try {
        await razz[name](...call);
      } catch (error) {
        assertOrdinary(error);
        refused++;
      }
    }
    assert.ok(refused >= 20);
    assert.equal(razz.evaluate("A2345KK"), 1);
  });
}

test("a table takes junk in any place, and a refusal changes nothing", () => {
  const saved = dealt().save();
  const { seat, turn } = dealt().waitingFor;
  const steps = {
    sit: [0, 9],
    addChips: [1, 9],
    sitOut: [1],
    sitIn: [1],
    leave: [1],
    startHand: [{ ante: 1 }, { antes: [0, 1, 1, 0, 1, 0] }],
    act: ["call", seat, turn],
    deal: ["As", turn],
    show: [seat, ["As"], turn],
    muck: [seat, turn],
    forfeit: [seat],
    timeOut: [turn],
    view: [seat],
    events: [seat, 0],
  };
  for (const [name, good] of Object.entries(steps)) {
    for (const call of callsLike(good)) {
      const table = razz.restoreTable(saved);
      try {
        table[name](...call);
      } catch (error) {
        assertOrdinary(error);
        assert.equal(table.save(), saved);
      }
    }
  }
});

test("a message names the cause, in JavaScript's own names", async () => {
  const expert = await razz.expert();
  assert.throws(
    () => razz.table({ smallBet: 1 }),
    refusal("bad_argument", /^smallBet must be 2 to/),
  );
  assert.throws(() => razz.table({ small_bet: 20 }), /no "small_bet"; it takes smallBet, /);
  assert.throws(() => razz.table({ tieBreak: "x" }), /tieBreak .*low_suit/);
  assert.throws(() => razz.table({}, { seed: -1 }), refusal("bad_argument", /^seed must be/));
  assert.throws(() => expert.withStyle({ noise: 2 }), refusal("bad_argument", /^noise must be/));
  assert.throws(() => expert.withSearch(0), refusal("bad_argument", /^accuracy must be/));
  assert.throws(() => razz.decide("export", spot), /one of .*"expert"/);
  await assert.rejects(razz.simulate([() => "call", "tight"], 9), /play it at a Table/);
  await assert.rejects(razz.simulate(["tight", "tight"], 0), refusal("bad_argument", /hands/));
});
