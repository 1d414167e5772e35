// The keywords that a card has now: printed, gained or lent.

import { aurasOn, workingAuras } from "../kernel/auras";
import { abilitiesOf } from "./abilities";
import type { Card, TavernGame } from "./world";

function ownKeywords(card: Card): string[] {
  return abilitiesOf([card], "keywords")
    .filter(({ ability, grant }) => grant || !card.lostKeywords.includes(ability))
    .map(({ ability }) => ability);
}

export function hasKeyword(game: TavernGame, card: Card, keyword: string): boolean {
  return game.derived.get(
    `${card.id} has ${keyword}`,
    false,
    () =>
      ownKeywords(card).includes(keyword) ||
      aurasOn(game, card, (aura) => !!aura.keywords?.includes(keyword)).length > 0,
  );
}

export function keywordsOf(game: TavernGame, card: Card): string[] {
  const lent = workingAuras(game).flatMap(({ aura }) => aura.keywords ?? []);
  const possible = new Set([...ownKeywords(card), ...lent]);
  return [...possible].filter((keyword) => hasKeyword(game, card, keyword));
}

/** Takes away every copy that the card has of its own. One that is lent stays. [keyword.gained] */
export function useUpKeyword(game: TavernGame, card: Card, keyword: string): void {
  if (!ownKeywords(card).includes(keyword)) return;
  const grants = card.grants.flatMap((grant) => {
    if (!grant.text.keywords?.includes(keyword)) return [grant];
    const keywords = grant.text.keywords.filter((other) => other !== keyword);
    // With no keyword left, the gift was this keyword and nothing else.
    return keywords.length > 0 ? [{ ...grant, text: { ...grant.text, keywords } }] : [];
  });
  game.change(card, { grants, lostKeywords: [...new Set([...card.lostKeywords, keyword])] });
  game.announce("KeywordLost", { id: card.id, keyword });
}

/** Whether a player may aim at a character, or attack it. [hero.immune] [targeting.stealth] */
export function isExposedTo(game: TavernGame, character: Card, player: number): boolean {
  if (character.player === player) return true;
  return !hasKeyword(game, character, "immune") && !hasKeyword(game, character, "stealth");
}
