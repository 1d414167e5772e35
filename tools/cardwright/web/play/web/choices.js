// A choice that is open for the player: where it is asked, and what answers it.

/**
 * "numbers" and "yes or no" are asked with buttons, "table" by clicking what is there already, and
 * "sheet" with cards laid over the table. Null if the player is being asked nothing.
 */
function placeOfChoice(view, you) {
  const { choice } = view;
  if (choice?.player !== you) return null;
  if (!gameOf(view).prompt) return isAimedAtOneCharacter(choice, view) ? "table" : "sheet";
  if (choice.numbers?.length) return "numbers";
  if (isYesOrNo(choice)) return "yes or no";
  return choice.options.every(({ id }) => isOnTable(id, view)) ? "table" : "sheet";
}

const isOnTable = (id, view) => piecesIn(view).some((piece) => piece.id === id);
const wantsJustOne = (choice) => choice.min === 1 && choice.max === 1;

/** A sheet shows cards as printed, so it could not tell two minions of one name apart. */
function isAimedAtOneCharacter(choice, view) {
  const characters = piecesIn(view).filter(({ zone }) => zone === "board" || zone === "hero");
  return wantsJustOne(choice) && choice.options.every(({ id }) => characters.some((piece) => piece.id === id));
}

/** The legal answer that picks just these cards or numbers, if there is one. */
function answerWith(picks, actions) {
  return actions.find(({ cards, numbers = cards }) => numbers?.length === picks.size && numbers.every((each) => picks.has(each)));
}

function toggled(picks, value, choice) {
  if (picks.has(value)) return new Set([...picks].filter((each) => each !== value));
  return new Set(choice.max === 1 ? [value] : [...picks, value]);
}
