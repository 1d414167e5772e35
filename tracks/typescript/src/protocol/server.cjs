// Answers cardwright's requests, one line of JSON each, by calling harness.ts.
"use strict";

const fs = require("fs");
const readline = require("readline");
const { faultFrom } = require("./faults.cjs");

const PROTOCOL = 1;
const OLDEST_NODE = 20;

// Standard output carries the replies, so whatever the engine prints goes to standard error.
const send = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
// Otherwise a loop that prints would queue its output in memory, and none of it would be seen.
if (process.stderr._handle && process.stderr._handle.setBlocking) {
  process.stderr._handle.setBlocking(true);
}
Error.stackTraceLimit = 30;

// Libraries and games, by the handles that cardwright chose for them.
const kept = new Map();
let harness;

function hello() {
  if (parseInt(process.versions.node, 10) < OLDEST_NODE) {
    const message = `This is Node ${process.versions.node}. Install Node ${OLDEST_NODE} or later.`;
    return { fault: "missing", message };
  }
  const { transform } = require("sucrase");
  // Sucrase removes types and leaves every line where it was, so stack traces stay true.
  const options = { transforms: ["typescript", "imports"], disableESTransforms: true };
  require.extensions[".ts"] = (loading, filePath) => {
    const { code } = transform(fs.readFileSync(filePath, "utf8"), { ...options, filePath });
    loading._compile(code, filePath);
  };
  harness = require("../harness.ts");
  return { result: { protocol: PROTOCOL } };
}

function reset(spare) {
  for (const handle of kept.keys()) {
    if (!spare.includes(handle)) kept.delete(handle);
  }
  return { result: null };
}

function callHarness({ call, on, args, keep }) {
  const name = call.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  if (typeof harness[name] !== "function") {
    return { fault: "not-started", message: `harness.ts exports no function \`${name}\`` };
  }
  const result = on === undefined ? harness[name](...args) : harness[name](kept.get(on), ...args);
  if (result instanceof Promise) {
    result.catch(() => {});
    return { fault: "not-json", message: "a Promise. The harness's calls cannot be async" };
  }
  if (keep !== undefined) kept.set(keep, result);
  if (keep !== undefined && result == null) return { result: null, nothing: true };
  return { result: keep !== undefined || result === undefined ? null : result };
}

function answer(request) {
  try {
    if (request.call === "hello") return hello();
    if (request.call === "reset") return reset(request.spare);
    return callHarness(request);
  } catch (error) {
    return faultFrom(error);
  }
}

// JSON.stringify would quietly write these as {} or null.
function refuseLosses(key, value) {
  if (value instanceof Map || value instanceof Set) {
    throw new TypeError(`\`${key}\` is a ${value.constructor.name}`);
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new TypeError(`\`${key}\` is ${value}`);
  }
  return value;
}

function encode(reply) {
  try {
    return JSON.stringify(reply, refuseLosses);
  } catch (error) {
    return JSON.stringify({ fault: "not-json", message: error.message });
  }
}

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => send(`${encode(answer(JSON.parse(line)))}\n`))
  .on("close", () => send("", () => process.exit(0)));
