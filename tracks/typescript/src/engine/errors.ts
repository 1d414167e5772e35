/** An error of the harness contract. Tests check its code, so the message is for you. */
export class EngineError extends Error {
  readonly code: string;

  constructor(code: string, message: string = code) {
    super(message);
    this.name = "EngineError";
    this.code = code;
  }
}

/** A call that throws this is reported as "not started". */
export class NotStarted extends Error {
  override name = "NotStarted";
}
