// A card's numbers, worked out when asked: printed, then enchantments, then auras.

import { aurasOn } from "../kernel/auras";
import { evaluate } from "../kernel/language";
import type { Card, Enchantment, TavernGame } from "./world";
import { characters, heroOf, isCharacter } from "./zones";

export function enchantedStat(card: Card, stat: Enchantment["stat"]): number {
  let total = card.printed[stat] ?? 0;
  for (const enchantment of card.enchantments) {
    if (enchantment.stat === stat) total = applyEnchantment(total, enchantment); // [enchant.order]
  }
  return total;
}

function applyEnchantment(total: number, { operation, amount }: Enchantment): number {
  if (operation === "set") return amount;
  return operation === "multiply" ? total * amount : Math.max(total + amount, 0); // [identity.cost]
}

/** The working of each character's enchantments, for module 08's optional stage. */
export function explain(game: TavernGame) {
  return characters(game).flatMap((card) =>
    (["attack", "health"] as const).map((stat) => {
      const printed = card.printed[stat] ?? 0;
      let value = printed;
      const contributions = card.enchantments
        .filter((enchantment) => enchantment.stat === stat)
        .map((enchantment) => {
          const { source, operation, amount } = enchantment;
          value = applyEnchantment(value, enchantment);
          return { source, kind: "enchantment", operation, amount, value };
        });
      return { id: card.id, stat, printed, contributions };
    }),
  );
}

/** [aura.after-enchantments] */
function statWithAuras(game: TavernGame, card: Card, stat: "attack" | "health" | "spellDamage") {
  const own = stat === "spellDamage" ? 0 : enchantedStat(card, stat);
  return game.derived.get(`${stat} of ${card.id}`, own, () =>
    aurasOn(game, card, (aura) => stat in aura).reduce(
      (total, { aura, scope }) => total + evaluate(game, aura[stat]!, scope),
      own,
    ),
  );
}

export function attackOf(game: TavernGame, card: Card): number {
  const { type } = card.printed;
  if (type === "spell" || type === "power") return 0;
  const isArmed = type === "hero" && card.player === game.table.current; // [hero.weapon]
  const [weapon] = isArmed ? game.row(card.player, "weapon") : [];
  return statWithAuras(game, card, "attack") + (weapon ? attackOf(game, weapon) : 0);
}

export function maxHealthOf(game: TavernGame, card: Card): number {
  return statWithAuras(game, card, "health");
}

export function healthOf(game: TavernGame, card: Card): number {
  return maxHealthOf(game, card) - card.damage; // [cards.damage]
}

export function armorOf(game: TavernGame, card: Card): number {
  return card.zone === "hero" ? game.seat(card.player).armor : 0;
}

export function durabilityOf(weapon: Card): number {
  return enchantedStat(weapon, "durability") - weapon.durabilityLost;
}

export function spellDamageOf(game: TavernGame, player: number): number {
  return statWithAuras(game, heroOf(game, player), "spellDamage");
}

/** Whether the next check would remove it. [death.mortal-wound] [death.destroy] */
export function isDying(game: TavernGame, card: Card): boolean {
  if (card.zone === "weapon") return card.destroyed || durabilityOf(card) <= 0;
  return isCharacter(card) && (card.destroyed || healthOf(game, card) <= 0);
}

/**
 * A maximum that has fallen only caps Health, so the fall comes off the damage.
 * Says whether any did. [aura.health-loss] [silence.health] [enchant.temporary]
 */
export function capHealth(game: TavernGame): boolean {
  const moved = characters(game)
    .map((character) => ({ character, maximum: maxHealthOf(game, character) }))
    .filter(({ character, maximum }) => maximum !== character.lastMaxHealth);
  let isAnyForgiven = false;
  for (const { character, maximum } of moved) {
    const forgiven = Math.min(Math.max(character.lastMaxHealth - maximum, 0), character.damage);
    game.change(character, { lastMaxHealth: maximum, damage: character.damage - forgiven });
    isAnyForgiven ||= forgiven > 0;
  }
  // An aura may have depended on that damage.
  if (isAnyForgiven) capHealth(game);
  return isAnyForgiven;
}
