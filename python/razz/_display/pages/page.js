"use strict";
const DATA = JSON.parse(document.getElementById("data").textContent);
const ACTION_COLOURS = ["var(--fold)", "var(--call)", "var(--raise)"];

// Strings among the children become text, never markup.
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

function fill(id, ...children) {
  document.getElementById(id).replaceChildren(...children.flat());
}

function reveal(id, shown) {
  document.getElementById(id).hidden = !shown;
}

function tableRow(tag, ...cells) {
  return make("tr", {}, cells.map((cell) => make(tag, {}, cell)));
}

function card(name) {
  return name ? make("span", { class: "card" }, name) : make("span", { class: "card down" });
}

function swatch(action) {
  return make("span", { class: "swatch", style: `background:${ACTION_COLOURS[action]}` });
}

function chips(amount, places = 0) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return amount.toLocaleString("en", digits);
}

function percent(part, places = 0) {
  return `${(100 * part).toFixed(places)}%`;
}

async function inflate(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
