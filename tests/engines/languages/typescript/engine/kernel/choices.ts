// The one kind of question: pick between `min` and `max` of these.

import type { Game } from "./game";
import type { Routine } from "./routine";
import type { Objection } from "./ruleset";
import type { Action, Choice, World } from "./world";

export interface Answer extends Action {
  readonly cards?: readonly number[];
  readonly numbers?: readonly number[];
}

/** `min` and `max` are 1 if absent. */
type Question = Pick<Choice, "player" | "about" | "source"> & { min?: number; max?: number };

const KEY_OF_PICKS = { choose: "cards", announce: "numbers" } as const;

/** Gives the entities picked, in the order offered. */
export function* askFor<W extends World>(
  game: Game<W>,
  options: readonly W["entity"][],
  question: Question,
): Routine<W["entity"][]> {
  const ids = options.map(({ id }) => id);
  const picks = yield* ask(game, "choose", ids, question);
  return picks.map((id) => game.entity(id));
}

/** Gives the numbers picked, in the order offered. */
export function askForNumbers<W extends World>(
  game: Game<W>,
  numbers: readonly number[],
  question: Question,
): Routine<number[]> {
  return ask(game, "announce", numbers, question);
}

function* ask<W extends World>(
  game: Game<W>,
  answeredBy: Choice["answeredBy"],
  options: readonly number[],
  { player, about, source, ...wanted }: Question,
): Routine<number[]> {
  if (options.length === 0) return []; // [choice.offer]
  const min = Math.min(wanted.min ?? 1, options.length);
  const max = Math.min(Math.max(wanted.max ?? 1, min), options.length);
  const choice: Choice = { player, about, source, answeredBy, options, min, max };
  game.emit({ event: "_TableChanged", fields: { choice } });
  game.record({ event: "ChoiceOpened", player, ...(game.rules.explainsChoices && { about }) });
  const picks = yield "pause";
  game.emit({ event: "_TableChanged", fields: { choice: null } });
  game.record({ event: "ChoiceMade", player });
  return options.filter((option) => picks.includes(option)); // [choice.picks]
}

export function picksOf(choice: Choice, answer: Answer): readonly number[] {
  return answer[KEY_OF_PICKS[choice.answeredBy]] ?? [];
}

export function answerObjection(choice: Choice | null, answer: Answer): Objection {
  if (!choice) return "NoChoice";
  const picks = picksOf(choice, answer);
  const isAcceptable =
    answer.action === choice.answeredBy &&
    picks.length >= choice.min &&
    picks.length <= choice.max &&
    new Set(picks).size === picks.length &&
    picks.every((pick) => choice.options.includes(pick));
  return isAcceptable ? null : "BadChoice"; // [choice.pending]
}

export function everyAnswer({ player, answeredBy, options, min, max }: Choice): Answer[] {
  const answers: Answer[] = [];
  const extend = (picks: number[], from: number, size: number): void => {
    if (picks.length === size) {
      answers.push({ action: answeredBy, player, [KEY_OF_PICKS[answeredBy]]: picks });
      return;
    }
    for (let next = from; next <= options.length - (size - picks.length); next++) {
      extend([...picks, options[next]], next + 1, size);
    }
  };
  for (let size = min; size <= max; size++) extend([], 0, size);
  return answers;
}
