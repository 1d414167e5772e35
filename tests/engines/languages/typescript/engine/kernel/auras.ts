// Auras store nothing on what they reach: they are asked whenever a stat is read.

import type { Game } from "./game";
import { holds, passes, searchedBy, select, splitPhrase } from "./language";
import type { ConditionOf, SelectorOf, World } from "./world";

export interface WorkingAura<W extends World> {
  readonly aura: W["aura"];
  readonly scope: W["scope"];
}

export function workingAuras<W extends World>(game: Game<W>): readonly WorkingAura<W>[] {
  return game.derived.get("auras", [], () => game.rules.workingAuras(game));
}

/**
 * The auras that apply to an entity now. `isRelevant` is asked first, so that reading one stat
 * never evaluates an aura on another, which might in turn ask for the first. [aura.continuous]
 */
export function aurasOn<W extends World>(
  game: Game<W>,
  entity: W["entity"],
  isRelevant: (aura: W["aura"]) => boolean,
): WorkingAura<W>[] {
  return workingAuras(game).filter((each) => isRelevant(each.aura) && reaches(game, each, entity));
}

export function reaches<W extends World>(
  game: Game<W>,
  { aura, scope }: WorkingAura<W>,
  entity: W["entity"],
): boolean {
  const [word, filter] = splitPhrase(aura.to) as [string, W["filter"]];
  const isSelected =
    word === "each"
      ? passes(game, entity, filter, scope) && searchedBy(game, filter).includes(entity)
      : select(game, aura.to as SelectorOf<W>, scope).includes(entity);
  return isSelected && holds(game, aura.while as ConditionOf<W> | undefined, scope); // [aura.self]
}
