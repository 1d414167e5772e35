// An event of the learner's own word, in one of the course's games. It has no sentence but its name and its fields.

const FIELD_LEADS = { id: ": ", source: " by ", player: " for ", target: " on ", targets: " on " };

/** {event: "ArmorStolen", target, amount: 2} is "Armor stolen on the bot's hero (amount 2)". */
function ownEvent({ event: kind, ...fields }, say) {
  const name = inWords(kind).replace(/ [A-Z](?=[a-z])/g, (start) => start.toLowerCase());
  const said = (key, value = fields[key]) =>
    key === "player" ? midSentence(say.player(value))
      : ID_LIST_KEYS.includes(key) ? listed(value, say)
      : ID_KEYS.includes(key) ? say.card(value)
      : typeof value === "string" ? value : JSON.stringify(value);
  const isGiven = (key) => fields[key] != null && fields[key] !== false;
  const others = Object.keys(fields).filter((key) => isGiven(key) && !own(FIELD_LEADS, key));
  return [
    name,
    Object.entries(FIELD_LEADS).filter(([key]) => isGiven(key)).map(([key, lead]) => [lead, said(key)]),
    others.length > 0 && [" (", others.map((key, at) => [at > 0 && ", ", spaced(key), fields[key] !== true && [" ", said(key)]]), ")"],
  ];
}
