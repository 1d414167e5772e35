import Ajv2020 from "ajv/dist/2020";
import { EngineError } from "./errors";

export type Side = "friendlyHero" | "enemyHero";

export type Effect =
  | { damage: { to: Side; amount: number } }
  | { heal: { to: Side; amount: number } }
  | { gainArmor: { amount: number } }
  | { draw: { count: number } }
  | { summon: { card: string; count?: number } };

export interface Printed {
  name: string;
  type: "minion" | "spell";
  cost: number;
  attack?: number;
  health?: number;
  effects?: Effect[];
}

export type Library = ReadonlyMap<string, Printed>;

export function loadCards(cards: unknown[], schema: object): Library {
  const ajv = new Ajv2020({ strict: false, validateSchema: false });
  const fits = ajv.compile<Printed>(schema);
  const library = new Map<string, Printed>();
  for (const card of cards) {
    if (!fits(card)) throw new EngineError("InvalidCard", ajv.errorsText(fits.errors));
    if (library.has(card.name)) throw new EngineError("DuplicateName", card.name);
    library.set(card.name, card);
  }
  for (const effect of [...library.values()].flatMap((card) => card.effects ?? [])) {
    if ("summon" in effect) lookUp(library, effect.summon.card);
  }
  return library;
}

export function lookUp(library: Library, name: string): Printed {
  const card = library.get(name);
  if (!card) throw new EngineError("UnknownCard", `No card is called ${name}.`);
  return card;
}
