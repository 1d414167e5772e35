// Turns whatever the engine throws into a fault of the protocol.
"use strict";

const fs = require("fs");
const path = require("path");

const SRC = path.dirname(__dirname);
const STACK_LINE = /^ +at (?:(.+?) \()?(.+\.ts):(\d+):\d+\)?$/gm;
const ABSENT_PACKAGE = /^Cannot find module '((?:@[\w.-]+\/)?\w[\w.-]*)/;
// The contract's codes are like `UnknownCard`. Node's own are like `ERR_INVALID_ARG_TYPE`.
const CONTRACT_CODE = /^[A-Z][a-z]\w*$/;

function faultFrom(error) {
  if (!(error instanceof Error)) return { fault: "crash", message: `it threw ${String(error)}` };
  if (error.name === "NotStarted") return { fault: "not-started", message: error.message };
  const absent = error.code === "MODULE_NOT_FOUND" && absentPackage(error);
  if (absent) {
    const message =
      `The package \`${absent}\` is not installed. Run \`npm install\` at the top of the ` +
      "workspace. A grader names a node_modules folder in NODE_PATH instead.";
    return { fault: "missing", message };
  }
  const frames = framesOf(error);
  if (CONTRACT_CODE.test(error.code)) {
    return { fault: "error", code: error.code, message: error.message, frames };
  }
  const message = error.message.split("\nRequire stack:")[0].split(SRC).join("src");
  return { fault: "crash", message: `${error.name}: ${message}`, frames };
}

// A mistyped path is the engine's own fault, even one that starts like a package's name.
function absentPackage(error) {
  const [, name] = ABSENT_PACKAGE.exec(error.message) || [];
  const folders = [SRC, ...module.paths, ...(process.env.NODE_PATH || "").split(path.delimiter)];
  const isThere = () => folders.some((folder) => fs.existsSync(path.join(folder, name)));
  return name && !isThere() ? name : null;
}

// The learner's own lines, outermost first.
function framesOf(error) {
  const unparsed = error.loc && /^Error transforming (.+?\.ts):/.exec(error.message);
  if (unparsed) return [frame(unparsed[1], error.loc.line, "")];
  return [...String(error.stack).matchAll(STACK_LINE)]
    .filter(([, , file]) => file.startsWith(SRC))
    .map(([, name, file, line]) => frame(file, Number(line), (name || "").replace("Object.", "")))
    .reverse();
}

function frame(file, line, name) {
  const code = fs.readFileSync(file, "utf8").split("\n")[line - 1] || "";
  const shown = path.relative(path.dirname(SRC), file).split(path.sep).join("/");
  return { file: shown, line, function: name, code: code.trim() };
}

module.exports = { faultFrom };
