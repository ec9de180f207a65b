// Compiles the WebAssembly modules. It needs Rust's target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE = join(import.meta.dirname, "..");
const TARGET = "wasm32-unknown-unknown";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // The stack has room for the longest line, as a native search thread's has.
  `-Clink-arg=-zstack-size=${2 ** 23}`,
];
/** The hot path says what it needs inlined, so more of that only makes the module larger. */
const LITTLE_INLINING = "-Cllvm-args=-inline-threshold=30";
/**
 * Parts of the mangled names of functions that call through pointers but never search or load a file. Asyncify would
 * otherwise slow and swell them and all their callers.
 */
const NEVER_SUSPENDED = [
  "panicking",
  "core*fmt",
  "alloc*raw_vec",
  "alloc_error",
  "drop_in_place",
  "drop_slow",
  "serde",
];

/** @param {string} program @param {string[]} words @returns {string} */
function run(program, words) {
  return execFileSync(program, words, { cwd: PACKAGE, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/**
 * A profile of its own would build every macro crate again.
 * @param {string | number} optLevel
 * @param {string[]} rustFlags
 * @param {string} features
 * @returns {string} The module's path, which the next build takes over.
 */
function compile(optLevel, rustFlags, features) {
  const profile = ["lto = true", "codegen-units = 1", `opt-level = ${JSON.stringify(optLevel)}`];
  const settings = [
    `target.${TARGET}.rustflags = ${JSON.stringify(rustFlags)}`,
    ...profile.map((setting) => `profile.release.${setting}`),
  ].map((setting) => `--config=${setting}`);
  run("cargo", ["build", "--locked", "--release", "--target", TARGET, `--features=${features}`, ...settings]);
  const built = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
  return join(built, TARGET, "release/qirkat.wasm");
}

/** @param {string} path @param {string[]} passes @returns {Buffer<ArrayBuffer>} */
function optimise(path, passes) {
  const [wasmOpt, output] = [join(PACKAGE, "node_modules/binaryen/bin/wasm-opt"), `${path}.optimised`];
  run(process.execPath, [wasmOpt, path, ...passes, "--strip-producers", "--output", output]);
  return readFileSync(output);
}

/** A page waits for this one, so it is compiled for size. */
export function rulesModule() {
  return optimise(compile("z", RUST_FLAGS, ""), ["-Oz"]);
}

/** By their names. */
export function engineModules() {
  const path = compile(2, [...RUST_FLAGS, LITTLE_INLINING], "search");
  const asyncify = [
    "--asyncify",
    "--pass-arg=asyncify-imports@host.poll,host.load",
    `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED.map((part) => `*${part}*`)}`,
  ];
  return { "engine.wasm": optimise(path, ["-O2"]), "engine-asyncify.wasm": optimise(path, [...asyncify, "-O2"]) };
}
