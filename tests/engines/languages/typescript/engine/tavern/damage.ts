// What can befall one character. Each function says whether anything came of it.

import { intercept } from "./interceptors";
import { hasKeyword, useUpKeyword } from "./keywords";
import { armorOf } from "./stats";
import type { Card, TavernGame } from "./world";
import { isCharacter, isInPlay } from "./zones";

/** Every hit in the game passes through here. */
export function hit(game: TavernGame, source: Card, target: Card, proposed: number): boolean {
  if (proposed === 0 || !isCharacter(target)) return false; // [effects.nothing] [death.gone]
  const { amount, stoppedBy } = hasKeyword(game, target, "immune")
    ? { amount: proposed, stoppedBy: "prevent" } // [hero.immune]
    : intercept(game, { moment: "damageTaken", source, target, amount: proposed });
  if (amount === 0) return false;
  if (stoppedBy) {
    game.announce("Prevented", { target: target.id }); // [intercept.prevent]
    return false;
  }
  if (hasKeyword(game, target, "divineShield")) {
    game.announce("Prevented", { target: target.id }); // [combat.divine-shield]
    useUpKeyword(game, target, "divineShield");
    return false;
  }
  const armor = armorOf(game, target);
  const absorbed = Math.min(armor, amount); // [hero.armor]
  if (absorbed > 0) game.changeSeat(target.player, { armor: armor - absorbed });
  game.change(target, { damage: target.damage + amount - absorbed }); // [effects.damage]
  game.announce("Damaged", { target: target.id, amount });
  const about = { damaged: target.id, selfDamaged: target.id }; // [triggers.damage]
  game.notify({ about, amount, dealtBy: source.id });
  return true;
}

export function restoreHealth(game: TavernGame, target: Card, offered: number): boolean {
  const amount = Math.min(offered, target.damage); // [effects.heal-cap]
  if (amount === 0 || !isCharacter(target)) return false;
  game.change(target, { damage: target.damage - amount });
  game.announce("Healed", { target: target.id, amount });
  game.notify({ about: { healed: target.id }, amount }); // [triggers.heal]
  return true;
}

export function markDestroyed(game: TavernGame, card: Card): boolean {
  if (card.destroyed || !isInPlay(card)) return false;
  game.change(card, { destroyed: true }); // [death.destroy]
  game.announce("Destroyed", { target: card.id });
  return true;
}
