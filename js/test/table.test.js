import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFrozen, dealt, razz, refusal, seated } from "./support.js";

test("the other stakes follow from the small bet and the chip", () => {
  const { bigBet, ante, bringIn, rakeCap } = razz.rules({ smallBet: 35, chip: 5, ante: undefined });
  assert.deepEqual([bigBet, ante, bringIn, rakeCap], [70, 5, 15, null]);
  assert.deepEqual(razz.table(razz.rules({ rakeCap: 0 })).rules, razz.rules({ rakeCap: 0 }));
});

test("a late click, a wrong seat and an illegal fold each have a code, and change nothing", () => {
  const table = dealt();
  const [{ seat, turn }, before] = [table.waitingFor, table.save()];
  assert.throws(() => table.act("call", seat, turn - 1), refusal("stale_turn"));
  assert.throws(() => table.act("call", seat === 1 ? 2 : 1, turn), refusal("not_your_turn"));
  assert.throws(() => table.act("fold", seat, turn), refusal("illegal_action"));
  assert.throws(() => table.sit(1, 5), refusal("seat_taken"));
  assert.throws(() => razz.restoreTable(before.slice(0, -5)), refusal("bad_save"));
  assert.equal(table.save(), before);
});

test("what C would take for any turn, or for a spectator, is refused", () => {
  const table = dealt();
  const { seat } = table.waitingFor;
  assert.throws(() => table.act("call", seat, -1), refusal("bad_argument"));
  assert.throws(() => table.act("call", seat, null), TypeError);
  assert.throws(() => table.act("call", seat + 2 ** 32), refusal("bad_argument"));
  assert.throws(() => table.view(-1), refusal("bad_argument"));
  assert.throws(() => table.view(), TypeError);
});

test("a view is frozen, plain, and without its random number once it is copied", () => {
  const table = dealt();
  const view = table.view(1);
  assertFrozen(view);
  assert.ok(view.random >= 0 && view.random < 1);
  for (const copy of [JSON.parse(JSON.stringify(view)), structuredClone(view), { ...view }]) {
    assert.deepEqual([copy, copy.random], [view, undefined]);
  }
  assert.equal(JSON.stringify(table), "{}");
});

test("a bot decides alike from a new view, an old one, a copy and in a worker", async () => {
  const [expert, table, taken] = [await razz.expert(), seated({ showdown: "all" }), new Set()];
  const bots = [expert, expert.withStyle({ noise: 0.5 }), "expert", "solver", "random", "loose"];
  for (let hand = 0; hand < 6; hand++) {
    for (table.startHand(); table.waitingFor; ) {
      const view = table.view(table.waitingFor.seat);
      const first = bots.map((bot) => razz.decide(bot, view));
      table.act(razz.decide("loose", view), view.seat);
      const [copy, random] = [structuredClone(view), view.random];
      assert.deepEqual(
        bots.map((bot) => razz.decide(bot, view)),
        first,
      );
      assert.deepEqual(
        bots.map((bot) => razz.decide(bot, copy, { random })),
        first,
      );
      assert.deepEqual(await Promise.all(bots.map((bot) => razz.decideAsync(bot, view))), first);
      for (const action of first) taken.add(action);
    }
  }
  assert.equal(taken.size, 3);
});

test("antes by seat, as a list or an object", () => {
  const [byList, byObject] = [seated(), seated()];
  byList.startHand({ smallBet: 20 }, { antes: [null, 0, 30, 0, 0, 0] });
  byObject.startHand({ smallBet: 20 }, { antes: { 2: 30 } });
  assert.deepEqual([byList.view(null).pot, byList.rules.smallBet], [30, 20]);
  assert.equal(byList.save(), byObject.save());
});

test("without a seed, cards come from the platform's secure generator", (t) => {
  const deck = () => JSON.parse(dealt({ seed: null }).save()).hand.deck.join();
  assert.equal(new Set(Array.from({ length: 50 }, deck)).size, 50);
  t.mock.method(crypto, "getRandomValues", (bytes) => bytes.fill(201));
  assert.equal(deck(), deck());
});

test("a strategy's file holds its style and its search", async () => {
  const made = (await razz.expert()).withSearch(0.01).withStyle({ aggression: 0.5 });
  const loaded = razz.loadStrategy(made.save());
  const net = async (bot) => (await razz.simulate([bot, "caller"], 20, { seed: 1 })).net;
  assert.deepEqual(await net(loaded), await net(made));
  assert.notDeepEqual(await net(loaded.withStyle({ aggression: -1 })), await net(made));
  assert.throws(() => razz.loadStrategy(made.save().with(999, 7)), refusal("bad_save"));
});
