import * as abi from "./abi.js";
import { asFlag, asInteger, asOptions, asText } from "./arguments.js";
import { type Core, camelCase } from "./core.js";

/** The stakes and house rules. The other stakes' defaults follow from `smallBet`. */
export interface Rules {
  readonly smallBet: number;
  readonly bigBet: number;
  readonly ante: number;
  readonly bringIn: number;
  readonly maxBets: number;
  readonly uncappedHeadsUp: boolean;
  readonly tieBreak: "low_suit" | "high_suit" | "seat";
  readonly oddChip: "low_card" | "high_card" | "seat";
  readonly deckReserve: number;
  readonly freeFold: boolean;
  readonly rakeBps: number;
  readonly rakeCap: number | null;
  readonly chip: number;
  readonly passedBringIn: "must" | "optional";
}

type Fields = Record<string, unknown>;

function renamed(fields: object, rename: (name: string) => string): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [rename(name), value]));
}

/** @internal */
export function rulesFromFields(fields: Fields): Rules {
  return Object.freeze(renamed(fields, camelCase)) as unknown as Rules;
}

/** @internal */
export function fieldsOfRules(rules: object): Fields {
  return renamed(rules, (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
}

/** @internal `fill` writes a razz_rules. */
export function getRules(core: Core, fill: (at: number) => number): Rules {
  const text = core.getText((...out) => {
    const at = core.putStruct(abi.Rules, {});
    return fill(at) || core.c.razz_rules_json(at, ...out);
  });
  return rulesFromFields(JSON.parse(text));
}

/** @internal From what `asRules` gave. */
export function putRules(core: Core, json: string): number {
  const at = core.putStruct(abi.Rules, {});
  core.check(core.c.razz_rules_from_json(...core.putJson(json), at));
  return at;
}

/** @internal */
export function completeRules(core: Core, json: string): Rules {
  return getRules(core, (at) => core.c.razz_rules_from_json(...core.putJson(json), at));
}

let defaults: Fields | undefined;

/** @internal The given rules as the core's JSON. Each must have the type of its default. */
export function asRules(core: Core, value: unknown): string {
  defaults ??= { ...completeRules(core, "{}") };
  const given: Fields = {};
  for (const [name, field] of Object.entries(asOptions(value, Object.keys(defaults), "rules"))) {
    const kind = typeof defaults[name];
    const check = kind === "boolean" ? asFlag : kind === "string" ? asText : asInteger;
    if (field !== undefined && field !== null) given[name] = check(field, name);
  }
  return JSON.stringify(fieldsOfRules(given));
}
