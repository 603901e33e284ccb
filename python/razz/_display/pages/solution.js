const STREETS = { 3: "Third", 4: "Fourth", 5: "Fifth", 6: "Sixth", 7: "Seventh" };
const LETTERS = "fcr";
const NOT_HELD = 255;
const RANKS = [...DATA.ranks];
const BY_NETWORK = DATA.exploitability === null;

// What is being looked at. The line and its cards are in the address, so that Back works.
const chosen = { hole: null, last: 0 };
let visits = 0;

function go(cards, line) {
  location.hash = `${cards}:${line}`;
}

// The reverse of packing.py.
async function unpack(base64) {
  const bytes = await inflate(base64);
  let at = bytes.indexOf(10);
  const round = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at++)));
  const take = (count) => bytes.subarray(at, (at += count));
  const words = (count) => new Uint16Array(take(2 * count).slice().buffer);
  const rows = DATA.holes.length * (round.street === 7 ? RANKS.length : 1);
  const decisions = Object.entries(round.decisions).map(([line, [actor, pot, toCall, isRare, actions, byLow]]) => ({
    line, actor, pot, toCall, isRare, byLow, round,
    actions: actions.map(([action, name, share, nextStreet]) => ({
      action, name, share, nextStreet,
      percents: take(round.width),
      value: action === 0 ? null : [take(round.width), take(round.width)],
    })),
  }));
  for (const decision of decisions) decision.ranges = [take(rows), take(rows)];
  if (round.street === 7) [round.places, ...round.lowOf] = [words(rows), words(rows), words(rows)];
  return new Map(decisions.map((decision) => [decision.line, decision]));
}

// The decisions that a line passes, and where it stops: at a `decision`, for cards, or with a `notice`.
async function follow(cards, line) {
  const steps = [];
  let round = null;
  for (let street = DATA.street; ; ) {
    const before = line.slice(0, steps.length);
    if (round === null) {
      const needsCards = DATA.street === 5 && street > 5;
      if (needsCards && !DATA.deals.includes(cards)) return { steps };
      const packed = DATA.rounds[`${needsCards ? cards : ""}:${before}`];
      if (!packed) return { steps, notice: missing(needsCards ? cards : "", before) };
      round = await unpack(packed);
    }
    const decision = round.get(before);
    const taken = decision.actions.find(({ action }) => LETTERS[action] === line[steps.length]);
    if (!taken) return { steps, decision };
    steps.push({ decision, taken });
    if (taken.nextStreet === 0) return { steps, notice: [ending(decision, taken)] };
    if (taken.nextStreet > street && BY_NETWORK) {
      return { steps, notice: ["The street is over. What follows is a network's estimate, so solve the next street to see it."] };
    }
    if (taken.nextStreet > street) [street, round] = [taken.nextStreet, null];
  }
}

function ending({ actor, round }, { action }) {
  if (action === 0) return `Hand ${actor + 1} folds, and hand ${2 - actor} wins the pot.`;
  return round.street === 7 ? "The hands go to a showdown." : "A player is all-in, so the cards are dealt out.";
}

function missing(cards, line) {
  const options = `${cards && `--cards ${cards} `}--line ${line}`;
  return [
    "The page had no room for this betting round. To see it, write the page again with ",
    make("code", {}, options), ".",
  ];
}

function showHands(cards, street) {
  fill("hands", [0, 1].map((player) => make("div", {},
    make("div", { class: "row" },
      make("b", {}, `Hand ${player + 1}`), card(), card(),
      [...DATA.boards[player], ...(cards[player] ?? "")].map((name) => card(name)),
      street === 7 ? card() : [],
      `worth ${chips(DATA.values[player], 2)} at the start`),
    make("p", { class: "quiet text" }, `${DATA.hands[player]}: ${DATA.words[player]}`))));
}

function showLine(cards, steps) {
  const crumbs = [make("button", { onclick: () => go("", "") }, "Start")];
  for (const { decision, taken } of steps) {
    const line = decision.line + LETTERS[taken.action];
    const { street } = decision.round;
    const dealt = street > 5 ? cards : "";
    crumbs.push("›", make("button", { onclick: () => go(dealt, line) },
      swatch(taken.action), `${decision.actor + 1}: ${taken.name}`));
    if (street === 5 && taken.nextStreet === 6 && cards) {
      crumbs.push("›", make("button", { onclick: () => go(cards, line) }, `dealt ${cards[0]} and ${cards[1]}`));
    } else if (taken.nextStreet > street) {
      crumbs.push(make("span", { class: "quiet" }, `${STREETS[taken.nextStreet].toLowerCase()} street`));
    }
  }
  fill("line", crumbs);
}

function showDeals(line) {
  fill("deals", RANKS.flatMap((first) => RANKS.map((second) => {
    const cards = first + second;
    return make("button", {
      class: { 7: "whole", 6: "" }[DATA.held[cards]] ?? "absent",
      disabled: !DATA.deals.includes(cards),
      onclick: () => go(cards, line),
    }, `${first} ${second}`);
  })));
}

function rowOf(decision, hole) {
  return decision.round.street === 7 ? hole * RANKS.length + chosen.last : hole;
}

// Null if the actor cannot hold the row. A value is null if the opponent never gets here beside it.
function mixOf({ actions, round }, row) {
  const place = round.places?.[row] ?? row;
  if (actions[0].percents[place] === NOT_HELD) return null;
  let before = 0;
  return actions.map(({ action, name, percents, value }) => {
    if (value) before = (before + value[0][place] + 256 * value[1][place] - 128) & 0xffff;
    const code = value ? before : round.zero;
    return { action, name, percent: percents[place], value: code ? (code - round.zero) * round.step : null };
  });
}

function stripes(mix) {
  const total = mix.reduce((sum, each) => sum + each.percent, 0);
  let edge = 0;
  const stops = mix.map(({ action, percent: width }) =>
    `${ACTION_COLOURS[action]} ${edge}% ${(edge += (100 * width) / total)}%`);
  return `background-image:linear-gradient(to right,${stops})`;
}

function triangle(id, decision, cell) {
  fill(id, DATA.holes.map((name, hole) => {
    const { style = "", ...properties } = cell(rowOf(decision, hole));
    const place = `grid-area:${RANKS.indexOf(name[1]) + 1}/${RANKS.indexOf(name[0]) + 1}`;
    const choose = () => showHolding(decision, hole);
    return make("button", {
      ...properties, style: `${place};${style}`, "data-hole": name,
      onclick: choose, onmouseenter: choose, onfocus: choose,
    }, name);
  }));
}

function showHolding(decision, hole) {
  chosen.hole = hole;
  const { actor, round, ranges } = decision;
  const row = rowOf(decision, hole);
  const mix = mixOf(decision, row);
  const last = round.street === 7 ? ` and a last ${RANKS[chosen.last]}` : "";
  const low = mix && last ? `: ${round.lows[round.lowOf[actor][row]]}` : "";
  const places = Math.max(0, -Math.round(Math.log10(round.step)));
  fill("holding-name", `Hand ${actor + 1} with ${DATA.holes[hole]}${last}${low}`);
  fill("holding-actions", !mix ? [] : [
    tableRow("th", "action", "how often", "value"),
    ...mix.map((each) => tableRow("td", [swatch(each.action), each.name], `${each.percent}%`,
      each.value === null ? "–" : chips(each.value, places))),
  ]);
  fill("holding-note", mix ? "" : "It cannot hold these cards. ",
    `Weight: ${ranges[0][row]}% for hand 1, ${ranges[1][row]}% for hand 2.`);
  for (const button of document.querySelectorAll("[data-hole]")) {
    button.setAttribute("aria-pressed", button.dataset.hole === DATA.holes[hole]);
  }
}

function showCharts(decision) {
  const { actor, round, ranges } = decision;
  triangle("strategy", decision, (row) => {
    const mix = mixOf(decision, row);
    if (!mix) return { class: "absent" };
    return {
      style: `${stripes(mix)};background-size:100% ${ranges[actor][row]}%`,
      title: mix.map((each) => `${each.name} ${each.percent}%`).join(", "),
    };
  });
  for (const player of [0, 1]) {
    fill(`range-name-${player}`, `Hand ${player + 1}'s range`);
    triangle(`range-${player}`, decision, (row) => {
      const weight = ranges[player][row];
      const ink = weight > 60 ? "#fff" : weight > 0 ? "inherit" : "#a9aeb7";
      return { style: `background:rgb(44 52 84/${0.9 * weight}%);color:${ink}`, title: `${weight}%`, tabindex: -1 };
    });
  }
  fill("lasts", round.street < 7 ? [] : ["Last card:", ...RANKS.map((rank, last) => make("button", {
    "aria-pressed": `${last === chosen.last}`,
    onclick: () => {
      chosen.last = last;
      showCharts(decision);
      document.querySelectorAll("#lasts button")[last].focus();
    },
  }, rank))]);
  const weights = DATA.holes.map((_, hole) => ranges[actor][rowOf(decision, hole)]);
  showHolding(decision, weights[chosen.hole] > 0 ? chosen.hole : weights.indexOf(Math.max(...weights)));
}

function showDecision(cards, decision) {
  const { actor, pot, toCall, actions, round, byLow } = decision;
  const price = toCall ? `, ${chips(toCall)} to call` : "";
  fill("heading", `${STREETS[round.street]} street: hand ${actor + 1} to act, pot ${chips(pot)}${price}`);
  fill("actions", actions.map(({ action, name, share }) => make("button", {
    style: `background:${ACTION_COLOURS[action]}`,
    onclick: () => go(cards, decision.line + LETTERS[action]),
  }, `${name} ${percent(share, 1)}`)));
  reveal("rare", decision.isRare);
  fill("legend", actions.map(({ action, name }) => make("span", {}, swatch(action), name)));

  // The last card that was being looked at may be one that the actor cannot have.
  const canHold = (last) => DATA.holes.some((_, hole) => mixOf(decision, hole * RANKS.length + last));
  if (round.street === 7 && !canHold(chosen.last)) chosen.last = RANKS.findIndex((_, last) => canHold(last));
  showCharts(decision);

  reveal("by-low", round.street === 7);
  fill("lows", tableRow("th", "low", "of the range", ...actions.map(({ name }) => name), ""),
    byLow.map(([kind, share, ...percents]) => {
      const mix = actions.map(({ action }) => ({ action, percent: percents[action] }));
      const bar = make("div", { class: "bar", style: stripes(mix) });
      return tableRow("td", kind, percent(share, 1), ...mix.map((each) => `${each.percent}%`), bar);
    }));
}

async function show() {
  const visit = ++visits;
  const [asked, line = ""] = location.hash ? location.hash.slice(1).split(":") : DATA.start;
  const { steps, decision, notice } = await follow(asked, line);
  if (visit !== visits) return;
  const street = Math.max(DATA.street, ...steps.map(({ taken }) => taken.nextStreet));
  const cards = street > 5 && DATA.deals.includes(asked) ? asked : "";
  showHands(cards, street);
  showLine(cards, steps);
  reveal("decision", decision);
  reveal("notice", notice);
  reveal("deal", !decision && !notice);
  if (decision) showDecision(cards, decision);
  else if (notice) fill("notice", notice);
  else showDeals(line.slice(0, steps.length));
  document.body.dataset.shown = `${cards}:${line.slice(0, steps.length)}`;
}

function contents() {
  const { deals, held } = DATA;
  if (DATA.street > 5) return held[""] ? "" : "The page had room for only some of the betting rounds.";
  if (Object.keys(DATA.rounds).length === 1) return "";
  const whole = deals.filter((cards) => held[cards] === 7).sort((a, b) => order(a) - order(b));
  const sixth = deals.filter((cards) => held[cards]).length;
  const named = whole.length === deals.length ? "them all" : whole.join(", ") || "none in full";
  return `Of the ${deals.length} ways that the sixth-street cards can come, this page holds sixth street ` +
    `for ${sixth === deals.length ? "them all" : `the ${sixth} likeliest`}, and seventh street for ${named}. ` +
    "To choose the cards that it holds to the end, write it with --cards.";
}

function order(cards) {
  return RANKS.indexOf(cards[0]) * RANKS.length + RANKS.indexOf(cards[1]);
}

fill("title", `Razz, solved ${BY_NETWORK ? "on" : "from"} ${STREETS[DATA.street].toLowerCase()} street`);
fill("summary", `Pot ${chips(DATA.pot)}, bets of ${chips(DATA.bet)}`,
  DATA.stacks ? `, stacks ${DATA.stacks.map((stack) => chips(stack)).join(" and ")}` : "",
  DATA.dead.length ? `, with ${DATA.dead.join(" ")} dead` : "",
  DATA.locks ? `, and ${DATA.locks} of the lines locked` : "",
  BY_NETWORK ? ". What follows this street is a network's estimate." :
  `. A best response gains ${percent(DATA.exploitability / DATA.pot, 3)} of the pot.`);
fill("contents", contents());
addEventListener("hashchange", show);
show();
