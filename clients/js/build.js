// Fills `dist` with the WebAssembly module and the page. It needs Rust's target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** The stack has room for the longest line, as a native search thread's has. */
const RUST_FLAGS = ["-Ctarget-feature=+simd128", `-Clink-arg=-zstack-size=${2 ** 23}`];
/** The site must stay small. A profile of its own would build every macro crate again. */
const PROFILE = ["lto = true", "codegen-units = 1", "opt-level = 2"];
/**
 * Parts of the mangled names of functions that call through pointers but never search. Asyncify would otherwise slow and
 * swell them and all their callers.
 */
const NEVER_SUSPENDED = [
  ...["panicking", "core*fmt", "alloc*raw_vec", "alloc_error", "drop_in_place", "drop_slow", "serde"],
  ...["qirkat4eval", "qirkat6record", "qirkat3web3api"],
];

const here = import.meta.dirname;
const dist = join(here, "dist");

/** @param {string} program @param {string[]} words @returns {string} */
function run(program, words) {
  return execFileSync(program, words, { cwd: here, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

const settings = [
  `target.${TARGET}.rustflags = ${JSON.stringify(RUST_FLAGS)}`,
  ...PROFILE.map((setting) => `profile.release.${setting}`),
];
run("cargo", ["build", "--locked", "--release", "--target", TARGET, ...settings.map((each) => `--config=${each}`)]);
const built = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
run(process.execPath, [
  join(here, "node_modules/binaryen/bin/wasm-opt"),
  join(built, TARGET, "release/qirkat.wasm"),
  "--asyncify",
  "--pass-arg=asyncify-imports@host.poll",
  `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED.map((part) => `*${part}*`)}`,
  "-O2",
  "--output",
  join(dist, "qirkat.wasm"),
]);
cpSync(join(here, "../../src/web/page"), join(dist, "page"), { recursive: true });
cpSync(join(here, "../../LICENSE"), join(dist, "LICENSE"));
