// Makes the calls in a file at tables of its own, and prints all that can be seen after each.
import { readFileSync } from "node:fs";
import { load, RazzError } from "razz";

const razz = await load();
for (const { saved, calls } of JSON.parse(readFileSync(process.argv[2]))) {
  const table = razz.restoreTable(saved);
  for (const { name, args, viewer } of calls) {
    let result;
    try {
      result = table[name](...args) ?? null;
    } catch (error) {
      if (!(error instanceof RazzError)) throw error;
      result = error.code;
    }
    const { waitingFor, stacks, sittingOut, dealtIn, busted, handNumber, payoffs, pots } = table;
    const view = table.view(viewer);
    const json = razz.viewToJson(view);
    console.log(
      JSON.stringify({
        result,
        table: { waitingFor, stacks, sittingOut, dealtIn, busted, handNumber, payoffs, pots },
        saved: table.save(),
        views: [view, razz.viewFromJson(json)],
        json,
        random: view.random,
      }),
    );
  }
}
