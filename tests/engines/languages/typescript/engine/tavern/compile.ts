// From card files to cards. Keywords and sets are written out here, so no rule looks one up.

import { EngineError } from "../errors";
import { type JsonObject, isJsonObject } from "../kernel/json";
import type { PrintedCard } from "../kernel/world";
import type { Aura, Effect, Printed, Text } from "./cards";
import { type SetFile, membershipsByCard } from "./sets";

const BUILT_IN_KEYWORDS = ["taunt", "charge", "divineShield", "immune", "frozen", "stealth"];

/** Text as a card, a keyword's definition or a `grant` spells it. */
interface WrittenText extends Text {
  battlecry?: Effect[];
  deathrattle?: Effect[];
}

export function compile(files: readonly PrintedCard[]): { file: PrintedCard; card: Printed }[] {
  const keywords = new KeywordExpander(files.filter(({ type }) => type === "keyword"));
  const listed = membershipsByCard(files.filter((file): file is SetFile => file.type === "set"));
  return files
    .filter(({ type }) => type !== "keyword" && type !== "set")
    .map((file) => {
      const card = keywords.expandText(file) as Printed;
      const memberships = listed.get(file.name);
      return { file, card: memberships ? { ...card, memberships } : card };
    });
}

class KeywordExpander {
  private readonly definitions = new Map<string, object>();
  private readonly texts = new Map<string, Text>();
  private readonly beingExpanded = new Set<string>();

  constructor(definitions: readonly PrintedCard[]) {
    for (const keyword of BUILT_IN_KEYWORDS) this.texts.set(keyword, { keywords: [keyword] });
    for (const definition of definitions) {
      const { name } = definition;
      if (this.texts.has(name) || this.definitions.has(name)) {
        throw new EngineError("DuplicateName", `The keyword ${name} is already defined.`);
      }
      this.definitions.set(name, definition);
    }
    // A faulty definition is an error even if no card uses it.
    for (const { name } of definitions) this.textOf(name);
  }

  /** The same thing with its keywords' text in front of its own. [keyword.defined] */
  expandText(written: object): Text {
    const { battlecry, deathrattle, ...own } = this.expandWithin(written) as WrittenText;
    const triggers = [...(own.triggers ?? [])];
    if (battlecry) triggers.push({ on: "battlecry", effects: battlecry });
    if (deathrattle) triggers.push({ on: "deathrattle", effects: deathrattle });
    const defined = (own.keywords ?? []).map((keyword) => this.textOf(keyword));
    const auras = (own.auras ?? []).flatMap((aura) => this.withLentText(aura));
    const { interceptors } = own;
    return { ...own, ...joinTexts([...defined, { triggers, auras, interceptors }]) };
  }

  /** The keyword's name, and all the text of its definition. [keyword.known] */
  private textOf(keyword: string): Text {
    const known = this.texts.get(keyword);
    if (known) return known;
    const definition = this.definitions.get(keyword);
    if (!definition || this.beingExpanded.has(keyword)) {
      const fault = definition ? "is defined in terms of itself" : "has no definition";
      throw new EngineError("UnknownKeyword", `The keyword ${keyword} ${fault}.`);
    }
    this.beingExpanded.add(keyword);
    const text = joinTexts([{ keywords: [keyword] }, this.expandText(definition)]);
    this.beingExpanded.delete(keyword);
    this.texts.set(keyword, text);
    return text;
  }

  /** The aura, and what the auras of each keyword that it lends give. [keyword.granted] */
  private withLentText(aura: Aura): Aura[] {
    if (!aura.keywords) return [aura];
    const lent = joinTexts(aura.keywords.map((keyword) => this.textOf(keyword)));
    const reach = { to: aura.to, zone: aura.zone, while: aura.while };
    const gifts = (lent.auras ?? []).map((gift) => ({ ...gift, ...reach }));
    return [{ ...aura, keywords: lent.keywords }, ...gifts];
  }

  /** Gives each `grant` and `gainKeyword`, at any depth, the `text` that it hands over. */
  private expandWithin(json: unknown): unknown {
    if (Array.isArray(json)) return json.map((item) => this.expandWithin(item));
    if (!isJsonObject(json)) return json;
    if (isJsonObject(json.grant)) {
      const { to, lasts, ...text } = json.grant;
      return { grant: { to, lasts, text: this.expandText(text) } };
    }
    if (isJsonObject(json.gainKeyword)) {
      const text = this.textOf(String(json.gainKeyword.keyword));
      return { gainKeyword: { ...json.gainKeyword, text } };
    }
    const expanded: JsonObject = {};
    for (const key in json) expanded[key] = this.expandWithin(json[key]);
    return expanded;
  }
}

function joinTexts(texts: readonly Text[]): Text {
  const lists = {
    keywords: texts.flatMap((text) => text.keywords ?? []),
    triggers: texts.flatMap((text) => text.triggers ?? []),
    auras: texts.flatMap((text) => text.auras ?? []),
    interceptors: texts.flatMap((text) => text.interceptors ?? []),
  };
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}
