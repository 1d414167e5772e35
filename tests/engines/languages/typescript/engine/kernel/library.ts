// Card files, checked and indexed by name.

import Ajv2020, { type ValidateFunction } from "ajv/dist/2020";
import { EngineError } from "../errors";
import type { Ruleset } from "./ruleset";
import type { PrintedCard, PrintedOf, World } from "./world";

// Compiling a schema takes far longer than checking a set of cards against it.
const validators = new Map<string, ValidateFunction<PrintedCard>>();

function validatorFor(schema: object): ValidateFunction<PrintedCard> {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) {
    const quickToCompile = { validateSchema: false, inlineRefs: false, code: { optimize: false } };
    // Without `ownProperties`, every object would seem to have the heist's word `valueOf`.
    const ajv = new Ajv2020({ strict: false, ownProperties: true, ...quickToCompile });
    validators.set(key, ajv.compile<PrintedCard>(schema));
  }
  return validators.get(key)!;
}

function checkFiles(files: readonly unknown[], schema: object): PrintedCard[] {
  const fits = validatorFor(schema);
  return files.map((file, index) => {
    if (fits(file)) return file;
    const faults = fits.errors!.map((error) => `${error.instancePath || "it"} ${error.message}`);
    throw new EngineError("InvalidCard", `Card ${index}: ${faults.join("; ")}.`); // [cards.schema]
  });
}

export class Library<W extends World> {
  private readonly entries = new Map<string, { file: PrintedCard; card: PrintedOf<W> }>();

  constructor(
    readonly rules: Ruleset<W>,
    files: readonly unknown[],
    schema: object,
  ) {
    const checked = checkFiles(files, schema);
    for (const entry of rules.compile?.(checked) ?? checked.map((file) => ({ file, card: file }))) {
      const { name } = entry.file;
      if (this.entries.has(name)) {
        throw new EngineError("DuplicateName", `Two cards are called ${name}.`);
      }
      this.entries.set(name, entry); // [cards.unique-name]
    }
  }

  list() {
    return [...this.entries.values()].map(({ card }) => {
      const { cost = null, attack = null, health = null } = this.rules.listedStats(card);
      return { name: card.name, type: card.type, cost, attack, health };
    });
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  /** The card as the rules read it. */
  printed(name: string): PrintedOf<W> {
    return this.entry(name).card;
  }

  /** The card as its author wrote it. */
  file(name: string): PrintedCard {
    return this.entry(name).file;
  }

  private entry(name: string) {
    const entry = this.entries.get(name);
    if (!entry) throw new EngineError("UnknownCard", `No card is called ${name}.`); // [cards.known]
    return entry;
  }
}
