// A trigger in plain words, from the word of its pattern in the card language.

const TRIGGER_CAUSES = {
  afterCast: "a spell",
  afterPlay: "a minion being played",
  afterUse: "an ability being used",
  armorGained: "Armor being gained",
  arriving: "a minion arriving",
  attacks: "an attack",
  blocks: "a block",
  called: "a leader being called",
  cast: "a spell",
  damaged: "damage",
  defeated: "a defeat",
  deployed: "a leader being deployed",
  died: "a death",
  discarded: "a discard",
  drawn: "a card being drawn",
  endStep: "the end step",
  entered: "a card entering",
  equipped: "a weapon being equipped",
  healed: "healing",
  lifeGained: "life being gained",
  played: "a card being played",
  revealed: "a Secret being revealed",
  selfDamaged: "being damaged",
  selfDefeated: "being defeated",
  selfDied: "dying",
  steals: "a theft",
  stolen: "a theft",
  strikes: "an attack landing",
  summoned: "a minion being summoned",
  turnEnded: "the end of the turn",
  turnStarted: "the start of the turn",
};

// A word of the learner's own has no entry, and is left unsaid.
const toCause = (word) => own(TRIGGER_CAUSES, word) && ` to ${TRIGGER_CAUSES[word]}`;
const reacts = ({ source, trigger }, say) => words`${say.card(source)} reacts${toCause(trigger)}`;
const reactionOf = ({ source, trigger }, say) => words`${say.card(source)}'s reaction${toCause(trigger)}`;
