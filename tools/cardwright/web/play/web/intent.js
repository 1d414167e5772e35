// A move in the making. It starts as every legal action of one piece, and each answer narrows it.

const same = (left, right) => JSON.stringify(left) === JSON.stringify(right);
/** A question may `read` something other than a key of the action. */
const answerIn = (action, question) => (question.read ? question.read(action) : action[question.key]);

class Intent {
  constructor(piece, candidates, view, face) {
    Object.assign(this, { piece, candidates, view, face, answers: {} });
  }

  /** The action as far as it is known. It is whole once `question` is undefined. */
  get action() {
    return { ...this.candidates[0], ...this.answers };
  }

  /** The next thing to ask, with the legal `values` unless it is a gap in a row. */
  get question() {
    for (const question of gameOf(this.view).questions(this.candidates[0], this.view, this.face)) {
      if (question.key in this.answers) continue;
      if (question.gapsIn) return question;
      const given = this.candidates.map((each) => answerIn(each, question)).filter((each) => each != null);
      const values = given.filter((value, at) => given.findIndex((each) => same(each, value)) === at);
      if (question.isNumbered) values.sort((left, right) => left - right);
      // The kind of action goes without saying if there is one. A target never does.
      if (values.length > (question.key === "action" || question.read ? 1 : 0)) return { ...question, values };
    }
    return undefined;
  }

  answer(question, value) {
    this.answers[question.key] = value;
    if (question.values) this.candidates = this.candidates.filter((each) => same(answerIn(each, question), value));
  }
}
