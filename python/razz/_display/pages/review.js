const now = { hand: 0, step: 0 };

function table([headings, rows]) {
  const body = [tableRow("th", ...headings), ...rows.map((row) => tableRow("td", ...row))];
  return make("div", { class: "scrolls" }, make("table", {}, body));
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat());
  return element;
}

// Round numbers, about five of them, from `low` to `high`.
function ticks(low, high, least = 0) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = Math.max(least, [1, 2, 5, 10].find((n) => (high - low) / (n * power) <= 6) * power);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step || 0);
}

function graph([kind, course]) {
  const [left, right, top, bottom] = [76, 704, 12, 226];
  const points = [[0, 0, 0], ...course];
  const hands = points.at(-1)[0];
  const amounts = points.flatMap((point) => point.slice(1));
  const low = Math.min(...amounts);
  const high = Math.max(...amounts) === low ? 1 : Math.max(...amounts);
  const x = (hand) => left + ((right - left) * hand) / hands;
  const y = (amount) => bottom - ((bottom - top) * (amount - low)) / (high - low);
  const label = (number, place) =>
    shape("text", place, number.toLocaleString("en", { maximumSignificantDigits: 6 }));
  const line = (column, name) =>
    shape("polyline", { class: name, points: points.map((point) => `${x(point[0])},${y(point[column])}`).join(" ") });
  const about = `Winnings in ${kind}, by hands in order of time`;
  return [
    make("h2", { class: "text" }, about, make("span", { class: "quiet" }, " (dashed: all-in expected)")),
    shape("svg", { viewBox: "0 0 730 250", role: "img", "aria-label": about },
      ticks(low, high).flatMap((amount) => [
        shape("line", { class: amount ? "" : "zero", x1: left, x2: right, y1: y(amount), y2: y(amount) }),
        label(amount, { x: left - 8, y: y(amount) + 4, "text-anchor": "end" }),
      ]),
      ticks(0, hands, 1).map((hand) => label(hand, { x: x(hand), y: bottom + 18, "text-anchor": "middle" })),
      line(2, "expected"), line(1, "won")),
  ];
}

function showSeats(hand, steps) {
  const cards = hand.players.map(() => []);
  const shared = [];
  for (const [seat, place, name] of steps.flatMap((step) => step.cards ?? [])) {
    (cards[seat] ?? shared)[place] = name;
  }
  const row = (name, held, kinds) =>
    make("div", { class: `row ${kinds}` }, make("span", { class: "name" }, name), held.map(card));
  fill("seats", hand.players.map((name, seat) => row(name, cards[seat], [
    seat === hand.seat ? "own" : "",
    seat === steps.at(-1).seat ? "acts" : "",
    steps.slice(0, -1).some((step) => step.out && step.seat === seat) ? "out" : "",
  ].join(" "))), shared.length ? row("Community card", shared, "") : []);
}

function show(step) {
  const hand = DATA.hands[now.hand];
  now.step = Math.max(0, Math.min(step, hand.steps.length - 1));
  const { pot, mistake = "" } = hand.steps[now.step];
  showSeats(hand, hand.steps.slice(0, now.step + 1));
  fill("pot", `Pot ${pot}`);
  fill("mistake", mistake ? [mistake] : []);
  for (const [id, chosen] of [["list", now.hand], ["steps", now.step]]) {
    const box = document.getElementById(id);
    const buttons = box.querySelectorAll("button");
    buttons.forEach((button, n) => button.setAttribute("aria-pressed", n === chosen));
    const { offsetTop, offsetHeight } = buttons[chosen];
    box.scrollTop = Math.min(offsetTop, Math.max(box.scrollTop, offsetTop + offsetHeight - box.clientHeight));
  }
  document.getElementById("back").disabled = now.step === 0;
  document.getElementById("next").disabled = now.step === hand.steps.length - 1;
  document.body.dataset.shown = `${now.hand}:${now.step}`;
}

function openHand(number) {
  now.hand = number;
  const hand = DATA.hands[number];
  fill("about", `Hand ${hand.id}: ${hand.about}`);
  fill("steps", hand.steps.map(({ seat, words, mistake }, n) => {
    const kind = mistake ? "costly" : seat === undefined && "street";
    const who = seat === undefined ? [] : [make("bdi", {}, hand.players[seat]), " "];
    return make("li", {}, make("button", { class: kind, onclick: () => show(n) }, who, words));
  }));
  const losses = hand.steps.map((step) => step.loss ?? 0);
  show(losses.indexOf(Math.max(...losses)));
}

fill("title", "Razz review of ", make("bdi", {}, DATA.player));
fill("headline", `${DATA.headline}.`);
fill("grades", DATA.grades);
fill("graphs", DATA.courses.flatMap(graph));
fill("overview", DATA.overview.map(table));
fill("breakdowns", DATA.breakdowns.map(table));
document.body.dataset.shown = "";
if (DATA.hands.length) {
  reveal("worst", true);
  fill("worst-title", DATA.grades ? "The hands with the costliest mistakes" : "The biggest losses");
  fill("list", DATA.hands.map(({ id, cost }, n) =>
    make("button", { onclick: () => openHand(n) }, make("span", {}, cost), make("span", { class: "quiet" }, `Hand ${id}`))));
  document.getElementById("back").onclick = () => show(now.step - 1);
  document.getElementById("next").onclick = () => show(now.step + 1);
  addEventListener("keydown", ({ key, altKey }) => {
    if (!altKey && (key === "ArrowLeft" || key === "ArrowRight")) show(now.step + (key === "ArrowLeft" ? -1 : 1));
  });
  openHand(0);
}
