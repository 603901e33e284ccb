// A table for play chips, with the expert in seat 0. It holds no rule of poker.
//
//   make js && node examples/server.mjs [PORT] [SECONDS_FOR_A_TURN] [SECONDS_FOR_THE_EXPERT]
//
// Each TCP connection takes a seat, and is sent a line of JSON whenever the table changes. On its
// turn it sends a line such as {"turn": 10, "action": "call"}, or at the showdown "show" or "muck".
import { createServer } from "node:net";
import { load, RazzError } from "../js/dist/index.js"; // in a project of your own, "razz"

const [port = 8765, clock = 30, pause = 0.8] = process.argv.slice(2).map(Number);
const [BOT, BUY_IN, LONGEST_LINE, MOST_UNSENT] = [0, 500, 1000, 2 ** 20];

const razz = await load();
const expert = await razz.expert();
const table = razz.table({ smallBet: 10 }, { seats: 6 });
const sockets = new Map(); // by seat
let timer, timed;
table.sit(BOT, BUY_IN);

function send(socket, message) {
  if (socket.writableLength > MOST_UNSENT) socket.destroy();
  else socket.write(`${JSON.stringify(message)}\n`);
}

function changed() {
  const { waitingFor, payoffs, turn } = table;
  for (const [seat, socket] of sockets) {
    send(socket, { seat, waitingFor, payoffs, view: table.view(seat) });
  }
  const seconds = sockets.has(waitingFor?.seat) ? clock : pause;
  if (timed === `${turn} ${seconds}`) return; // the clock runs on
  timed = `${turn} ${seconds}`;
  clearTimeout(timer);
  timer = setTimeout(tick, 1000 * seconds);
}

function tick() {
  const { kind, seat } = table.waitingFor ?? {};
  timed = undefined;
  if (seat === BOT && kind === "action") table.act(razz.decide(expert, table.view(BOT)), BOT);
  else if (kind) table.timeOut();
  else {
    table.stacks.forEach((chips, other) => {
      if (chips !== null && other !== BOT && !sockets.has(other)) table.leave(other);
      else if (chips === 0) table.addChips(other, BUY_IN);
    });
    if (sockets.size === 0) return; // the next to connect wakes the table
    table.startHand();
  }
  changed();
}

function hear(socket, seat, line) {
  try {
    const { action, turn = null } = JSON.parse(line) ?? {};
    if (action === "show") table.show(seat, null, turn);
    else if (action === "muck") table.muck(seat, turn);
    else table.act(action, seat, turn);
    changed();
  } catch (error) {
    const code = error instanceof RazzError ? error.code : "bad_argument";
    send(socket, { error: error.message, code });
    // Not one of our clients. It may be a browser that some site has sent here.
    if (error instanceof SyntaxError) socket.destroySoon();
  }
}

const server = createServer({ noDelay: true }, (socket) => {
  socket.on("error", () => {}); // "close" follows
  const seat = table.stacks.indexOf(null);
  if (seat < 0) return socket.resume().end('{"error":"the table is full","code":"seat_taken"}\n');
  table.sit(seat, BUY_IN);
  sockets.set(seat, socket);
  let unfinished = "";
  socket.setEncoding("utf8").on("data", (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    if (unfinished.length > LONGEST_LINE) socket.destroy();
    for (const line of lines) if (socket.writable && line.trim()) hear(socket, seat, line);
  });
  socket.on("close", () => {
    sockets.delete(seat);
    if (!table.view(seat).dealtIn.includes(seat)) table.leave(seat); // or else, after the hand
    changed();
  });
  changed();
});
server.listen(port, "127.0.0.1", () => console.log(`127.0.0.1:${server.address().port}`));
