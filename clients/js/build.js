// Fills `dist` with the WebAssembly module and the page. It needs Rust's target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** The stack has room for the longest line, as a native search thread's has. */
const RUST_FLAGS = ["-Ctarget-feature=+simd128", `-Clink-arg=-zstack-size=${2 ** 23}`];
/** These call through pointers but never search. Left in, they would slow every function that can panic or print. */
const NEVER_SUSPENDED = ["*panicking*", "*core*fmt*", "*alloc*raw_vec*", "*alloc_error*"];

const here = import.meta.dirname;
const dist = join(here, "dist");

/** @param {string} program @param {string[]} words @returns {string} */
function run(program, words) {
  return execFileSync(program, words, { cwd: here, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

const flags = `target.${TARGET}.rustflags = ${JSON.stringify(RUST_FLAGS)}`;
run("cargo", ["build", "--locked", "--release", "--target", TARGET, "--config", flags]);
const built = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
run(process.execPath, [
  join(here, "node_modules/binaryen/bin/wasm-opt"),
  join(built, TARGET, "release/qirkat.wasm"),
  "--asyncify",
  "--pass-arg=asyncify-imports@host.poll",
  `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED}`,
  "-O2",
  "--output",
  join(dist, "qirkat.wasm"),
]);
cpSync(join(here, "../../src/web/page"), join(dist, "page"), { recursive: true });
cpSync(join(here, "../../LICENSE"), join(dist, "LICENSE"));
