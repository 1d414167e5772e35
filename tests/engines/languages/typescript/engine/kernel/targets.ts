// For games in which an action names its one target.

import type { Objection } from "./ruleset";
import { scopeOf } from "./triggers";
import type { Entity, Scope } from "./world";

export interface Aimed {
  readonly target?: number | null;
}

export function aimedScope(card: Entity, { target }: Aimed): Scope {
  return { ...scopeOf(card), chosen: target ?? undefined }; // [targeting.chosen]
}

/** `legal` is `null` if no target is taken. [targeting.required] */
export function targetObjection({ target }: Aimed, legal: readonly Entity[] | null): Objection {
  if (legal === null) return target == null ? null : "TargetNotAllowed";
  if (target == null) return "TargetRequired";
  return legal.some(({ id }) => id === target) ? null : "IllegalTarget";
}

/** An action's keys as they are, and then aimed at each target. */
export function withEachTarget<Keys>(keys: Keys, targets: readonly Entity[] | null) {
  const aimed: (Keys & Aimed)[] = (targets ?? []).map(({ id }) => ({ ...keys, target: id }));
  return [keys, ...aimed];
}
