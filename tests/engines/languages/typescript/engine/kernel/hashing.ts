import { createHash } from "node:crypto";
import { canonicalJson } from "./json";

function sha256(text: string): string {
  return createHash("sha256").update(text, "utf8").digest("hex");
}

/** A hash of a JSON value, in which the order of keys does not count. */
export function digest(value: unknown): string {
  return sha256(canonicalJson(value));
}

export function hashChain(events: readonly unknown[]): string[] {
  let link = "0".repeat(64);
  return events.map((event) => (link = sha256(link + canonicalJson(event)))); // [replay.chain]
}
