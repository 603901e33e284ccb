// Reads razz.h, and writes all that the package knows of the C interface:
//   src/abi.ts             its constants, functions and structs
//   generated/layout.cpp   has the compiler confirm each size and offset in that
//   generated/exports.txt  the functions that the package calls, which are all that is linked
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const path = (name) => new URL(`../${name}`, import.meta.url);
const header = readFileSync(path("../cpp/include/razz/razz.h"), "utf8")
  .replace(/\/\*.*?\*\//gs, "")
  .replace(/^#.*/gm, "");
const sources = readdirSync(path("src"))
  .filter((name) => name !== "abi.ts")
  .map((name) => readFileSync(path(`src/${name}`), "utf8"))
  .join("");

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const pascal = (name) => camel(name.replace(/^razz/, ""));

const constants = new Map();
/** Of a product of numbers and constants. */
const evaluate = (text) =>
  text.split("*").reduce((all, part) => all * (constants.get(part.trim()) ?? Number(part)), 1);
for (const [, body] of header.matchAll(/enum \{(.*?)\}/gs)) {
  for (const [, name, value] of body.matchAll(/(\w+) = ([^,]+)/g)) {
    constants.set(name, evaluate(value));
  }
}

function scalar(bytes, name, type = "number") {
  const order = bytes > 1 ? ", true" : "";
  return {
    bytes,
    type,
    read: (at) => `memory.get${name}(${at}${order})`,
    write: (at, value) => `memory.set${name}(${at}, ${value}${order})`,
  };
}

const POINTER = scalar(4, "Uint32");
const SCALARS = {
  uint8_t: scalar(1, "Uint8"),
  int32_t: scalar(4, "Int32"),
  uint32_t: scalar(4, "Uint32"),
  size_t: POINTER,
  float: scalar(4, "Float32"),
  double: scalar(8, "Float64"),
  uint64_t: scalar(8, "BigUint64", "bigint"),
  int64_t: {
    bytes: 8,
    type: "number",
    read: (at) => `getInt64(memory, ${at})`,
    write: (at, value) => `memory.setBigInt64(${at}, BigInt(${value}), true)`,
  },
};
const isPointer = (type) => /\*|_fn$/.test(type);
const roundUp = (number, unit) => Math.ceil(number / unit) * unit;

function layOut(body) {
  let [end, alignment] = [0, 1];
  const fields = [...body.matchAll(/\s*(.+?) (\w+)((?:\[\w+\])*);/g)].map(
    ([, type, name, rest]) => {
      const kind = isPointer(type) ? POINTER : SCALARS[type];
      const lengths = [...rest.matchAll(/\w+/g)].map(([length]) => evaluate(length));
      const offset = roundUp(end, kind.bytes);
      end = offset + bytesOf(kind, lengths);
      alignment = Math.max(alignment, kind.bytes);
      return { name, kind, lengths, offset };
    },
  );
  return { fields, bytes: roundUp(end, alignment) };
}

const bytesOf = (kind, lengths) => lengths.reduce((all, length) => all * length, kind.bytes);

function reader(kind, [length, ...inner], base, offset) {
  if (length === undefined) return kind.read(`${base} + ${offset}`);
  const step = bytesOf(kind, inner);
  if (length > 8) {
    const item = reader(kind, inner, "item", 0);
    return `strided(${base} + ${offset}, ${length}, ${step}, (item) => ${item})`;
  }
  return `[${Array.from({ length }, (_, i) => reader(kind, inner, base, offset + i * step))}]`;
}

function writer({ name, kind, lengths, offset }) {
  const value = `value.${camel(name)}`;
  if (lengths.length === 0) {
    return `if (${value} !== undefined) ${kind.write(`at + ${offset}`, value)};`;
  }
  const each = kind.write(`at + ${offset} + ${kind.bytes} * i`, "item");
  return `${value}?.slice(0, ${lengths[0]}).forEach((item, i) => ${each});`;
}

function structCode(name, { fields, bytes }) {
  const own = fields.filter((field) => field.name !== "size");
  const type = ({ kind, lengths }) => lengths.reduce((item) => `readonly (${item})[]`, kind.type);
  const lines = (text, some = own) => some.map(text).join("\n");
  return `export interface ${name} {
${lines((field) => `  ${camel(field.name)}: ${type(field)};`)}
}
export const ${name}: Struct<${name}> = {
  bytes: ${bytes},
  read: (memory, at) => ({
${lines((f) => `    ${camel(f.name)}: ${reader(f.kind, f.lengths, "at", f.offset)},`)}
  }),
  write(memory, at, value) {
    ${POINTER.write("at", bytes)};
${lines(
  (field) => `    ${writer(field)}`,
  own.filter((field) => field.lengths.length < 2),
)}
  },
};`;
}

function functionCode([, result, name, parameters]) {
  const typed = [...parameters.matchAll(/\s*([^,]+) (\w+)(?:,|$)/g)].map(
    ([, type, parameter]) =>
      `${camel(parameter)}: ${/^u?int64_t$/.test(type) ? "bigint" : "number"}`,
  );
  return `  ${name}(${typed.join(", ")}): ${result === "void" ? "void" : "number"};`;
}

const isUsed = (name) => new RegExp(`\\b${name}\\b`).test(sources);
const functions = [...header.matchAll(/RAZZ_API (.+?) (razz_\w+)\((.*?)\);/gs)].filter(
  ([, , name]) => isUsed(name),
);
const structs = [...header.matchAll(/typedef struct (\w+) \{(.*?)\}/gs)]
  .filter(([, name]) => isUsed(`abi\\.${pascal(name)}`))
  .map(([, name, body]) => [name, layOut(body)]);

const snakeNames = new Set(
  structs.flatMap(([, { fields }]) =>
    fields.map(({ name }) => name).filter((name) => /_/.test(name)),
  ),
);

writeFileSync(
  path("src/abi.ts"),
  `// Written by tools/abi.js from razz.h. Do not edit.
import { getInt64, type Struct, strided } from "./struct.js";

${[...constants].map(([name, value]) => `export const ${name.slice(5)} = ${value};`).join("\n")}

/** Those that JavaScript spells another way. */
export const FIELD_NAMES = /\\b(?:${[...snakeNames].join("|")})\\b/g;

export interface Functions {
${functions.map(functionCode).join("\n")}
}

${structs.map(([name, layout]) => structCode(pascal(name), layout)).join("\n\n")}
`,
);

const checks = structs.flatMap(([name, { fields, bytes }]) => [
  `sizeof(${name}) == ${bytes}`,
  ...fields.map((field) => `offsetof(${name}, ${field.name}) == ${field.offset}`),
]);
checks.push(...[...constants].map(([name, value]) => `${name} == ${value}`));
mkdirSync(path("generated"), { recursive: true });
writeFileSync(
  path("generated/layout.cpp"),
  `#include <razz.h>\n${checks.map((check) => `static_assert(${check});\n`).join("")}`,
);
writeFileSync(
  path("generated/exports.txt"),
  ["malloc", "free", ...functions.map(([, , name]) => name)].map((name) => `_${name}\n`).join(""),
);
