// Rules text, made from a card's file by a table of patterns. [text.rendered]

import { EngineError } from "../errors";
import { type JsonObject, canonicalJson, isJsonObject } from "./json";

interface Rule {
  match: unknown;
  text: string;
  let?: Record<string, string> | null;
}

export interface Templates {
  format: unknown;
  parts: Record<string, Rule[]>;
}

type Holes = Map<string, unknown>;
type Context = ReadonlyMap<string, string>;

const SLOT = /\{(\^?)(\w+(?:,\w+)*)(?::(\w+))?\}/g;
const REST = "...";

export function capitalize(text: string): string {
  return text.replace(/^./su, (first) => first.toUpperCase());
}

export function renderCard(file: unknown, templates: Templates): string {
  if (templates.format !== 1) throw new EngineError("UnknownFormat", "Only format 1 is known.");
  return render(templates, file, "card", new Map());
}

function render(templates: Templates, value: unknown, part: string, context: Context): string {
  for (const rule of Object.hasOwn(templates.parts, part) ? templates.parts[part] : []) {
    const holes: Holes = new Map();
    if (!matches(rule.match, value, holes)) continue; // [text.first-match]
    const inner = new Map(context); // [text.context]
    for (const [name, text] of Object.entries(rule.let ?? {})) {
      inner.set(name, fill(templates, text, holes, context));
    }
    return fill(templates, rule.text, holes, inner);
  }
  throw new EngineError("NoTemplate", `No rule of ${part} matches ${JSON.stringify(value)}.`);
}

function fill(templates: Templates, text: string, holes: Holes, context: Context): string {
  return text.replace(SLOT, (_, caret: string, names: string, part: string | undefined) => {
    const values = names.split(",").map((name) => (holes.has(name) ? holes : context).get(name));
    const value = values.length > 1 ? values : values[0];
    const words = part ? render(templates, value, part, context) : String(value);
    return caret ? capitalize(words) : words;
  });
}

/** A pattern must account for every key and item. [text.complete] */
function matches(pattern: unknown, value: unknown, holes: Holes): boolean {
  if (typeof pattern === "string") return matchesString(pattern, value, holes);
  if (Array.isArray(pattern)) return Array.isArray(value) && matchesList(pattern, value, holes);
  if (isJsonObject(pattern)) return isJsonObject(value) && matchesObject(pattern, value, holes);
  return pattern === value;
}

function matchesString(pattern: string, value: unknown, holes: Holes): boolean {
  const [sign, name] = [pattern[0], pattern.slice(1)];
  if (sign === "^") return typeof value === "string" && value.startsWith(name);
  if (sign !== "$" && sign !== "#") return pattern === value;
  if (sign === "#" && !Number.isInteger(value)) return false;
  if (holes.has(name)) return canonicalJson(holes.get(name)) === canonicalJson(value);
  if (name !== "_") holes.set(name, value);
  return true;
}

function matchesList(pattern: unknown[], list: unknown[], holes: Holes): boolean {
  const hasRest = pattern.at(-2) === REST;
  const head = hasRest ? pattern.slice(0, -2) : pattern;
  if (hasRest ? list.length < head.length : list.length !== head.length) return false;
  if (!head.every((item, index) => matches(item, list[index], holes))) return false;
  return !hasRest || matches(pattern.at(-1), list.slice(head.length), holes);
}

function matchesObject(pattern: JsonObject, object: JsonObject, holes: Holes): boolean {
  const keys = Object.keys(object);
  if ("*" in pattern) return keys.length === 1 && matches(pattern["*"], object[keys[0]], holes);
  const named = Object.keys(pattern).filter((key) => key !== REST);
  const isMatched = (key: string) =>
    keys.includes(key) && matches(pattern[key], object[key], holes);
  if (!named.every(isMatched)) return false;
  if (!(REST in pattern)) return keys.length === named.length;
  const others = Object.entries(object).filter(([key]) => !named.includes(key));
  return matches(pattern[REST], Object.fromEntries(others), holes);
}
