// Does the work that each line names, and prints something of its result.
import { createInterface } from "node:readline";
import { load } from "../js/dist/index.js";

const razz = await load();
const expert = await razz.expert();
const table = razz.table({}, { seats: 6, seed: 1, showdown: "all" });
for (let seat = 0; seat < 6; seat++) table.sit(seat, 1e9);

function step(count) {
  for (let steps = count; steps > 0; ) {
    const wait = table.waitingFor;
    if (wait) {
      table.act(razz.decide(expert, table.view(wait.seat)), wait.seat, wait.turn);
      steps--;
    } else {
      table.startHand();
    }
  }
  return table.turn;
}

const WORK = {
  step,
  simulate: async (players, hands) => (await razz.simulate(players, hands, { seed: 1 })).actions,
  advise: async (hands, line) => (await razz.advise(razz.spot(hands, line), { seed: 1 })).samples,
  solve: async (hands, pot) => (await razz.solve(hands, { pot })).iterations,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  console.log(await WORK[name](...given));
}
