// The `call` and `deploy` actions.

import { step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { arrive, canAfford, payCredits } from "./moves";
import { isDefending } from "./table";
import type { Actions, Heist } from "./world";

const PRICE_OF_CALLING = 1;

/** [heist.call] */
export const call: ActionRule<Heist, Actions["call"]> = {
  candidates: (game, player) => game.row(player, "face_down").map(({ id }) => ({ card: id })),

  objection(game, { player, card }) {
    if (!game.findIn(card, player, "face_down")) return "NotFaceDown";
    if (game.seat(player).calledOnTurn === game.table.turn) return "AlreadyCalled";
    return canAfford(game, player, PRICE_OF_CALLING) ? null : "NotEnoughCredits";
  },

  perform: (game, { player, card }) =>
    step(game, () => {
      payCredits(game, player, PRICE_OF_CALLING);
      game.changeSeat(player, { calledOnTurn: game.table.turn });
      arrive(game, game.entity(card), "leaders");
      game.announce("Called", { player, id: card });
      game.notify({ about: { called: card } });
    }),
};

/** [heist.deploy] */
export const deploy: ActionRule<Heist, Actions["deploy"]> = {
  candidates: (game, player) => game.row(player, "leaders").map(({ id }) => ({ card: id })),

  objection(game, { player, card }) {
    if (isDefending(game)) return "WrongTime";
    const leader = game.findIn(card, player, "leaders");
    if (leader?.printed.power === undefined) return "CannotDeploy";
    return canAfford(game, player, leader.printed.cost!) ? null : "NotEnoughCredits";
  },

  perform: (game, { player, card }) =>
    step(game, () => {
      const leader = game.entity(card);
      payCredits(game, player, leader.printed.cost!);
      arrive(game, leader, "board");
      game.announce("Deployed", { player, id: card });
      game.notify({ about: { deployed: card } });
    }),
};
