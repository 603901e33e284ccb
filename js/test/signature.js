// Seeded results that must be the same on every platform. tests/support/signature.py has them too.
export async function signature(razz) {
  const simple = ["caller", "random", "tight", "loose"];
  const stacks = [90, 400, 90, 400, 90, 400, 90, 400];
  const raked = { rules: { rakeBps: 500 }, stacks, seed: 1 };
  const full = await razz.simulate([...simple, ...simple], 100_000, raked);
  const random = await razz.simulate(["random", "random"], 100_000, { seed: 1 });
  const sampling = await razz.simulate(["equity", "loose", "equity"], 2000, { seed: 1 });
  const hands = ["A23", "([A-8]x@0.3,KK)5", "(xx)9"];
  const sampled = razz.equity(hands, { method: "sample", samples: 2 ** 16, seed: 1 });

  const fish = (await razz.expert()).withStyle({ looseness: 0.6, noise: [0, 0.1, 0.2, 0.3, 0.4] });
  const seed = 2n ** 64n - 1n;
  const bots = await razz.simulate(["expert", fish, "tight"], 30_000, { seed, duplicate: true });
  const searching = await razz.simulate(["solver", "caller"], 30, { seed: 1 });
  const advice = await razz.advise(razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r"), { seed: 1 });
  const spot = { pot: 84, rules: { maxBets: 1 }, accuracy: 0.01 };
  const fifth = await razz.solve(["(A2,38-)5 K 7", "(A3,44)6 8 Q"], spot);
  const sixth = await razz.solve(["(xx)5 K 7 2", "(xx)6 8 Q 2"], { pot: 84 });
  const view = razz.spot(["(xx)Q", "(xx)9", "(xx)6"], "c f r");
  const third = await razz.solve(view, { accuracy: 0.02 });
  const master = await razz.simulate(["master", "caller"], 4, { seed: 1 });
  return {
    full: [full.actions, full.rake, full.net[2]],
    random: [random.actions, random.showdowns, random.net],
    sampling: sampling.net,
    sampled: sampled.win[0] * 2 ** 16,
    exact: razz.equity(["A23", "(xx)8", "45K"], { method: "exact" }).equity,
    bots: bots.net,
    searching: searching.net,
    advice: [advice.values.call, advice.values.raise, advice.equity],
    solved: [...fifth.values, ...sixth.values, sixth.exploitability],
    "by a network": [...third.values, third.line, third.method],
    master: master.net,
  };
}
