// Fills `dist` with the WebAssembly module and the page. It needs Rust's target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // The stack has room for the longest line, as a native search thread's has.
  `-Clink-arg=-zstack-size=${2 ** 23}`,
  // The hot path says what it needs inlined, so more of that only makes the module larger.
  "-Cllvm-args=-inline-threshold=30",
];
/** The site must stay small. A profile of its own would build every macro crate again. */
const PROFILE = ["lto = true", "codegen-units = 1", "opt-level = 2"];
/**
 * Parts of the mangled names of functions that call through pointers but never search. Asyncify would otherwise slow and
 * swell them and all their callers.
 */
const NEVER_SUSPENDED = [
  ...["panicking", "core*fmt", "alloc*raw_vec", "alloc_error", "drop_in_place", "drop_slow", "serde"],
  ...["qirkat4eval", "qirkat6record", "qirkat6review", "qirkat3web3api"],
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

const page = join(here, "../../src/web/page");
cpSync(page, join(dist, "page"), { recursive: true, filter: (path) => !path.endsWith(".js") });
// Each page's modules are joined, which halves what they weigh. The site puts its own transport.js beside them.
await build({
  entryPoints: ["main.js", "puzzles/main.js", "backend.js", "style/*.css"].map((name) => join(page, name)),
  outdir: join(dist, "page"),
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  external: ["./transport.js"],
});
cpSync(join(here, "../../LICENSE"), join(dist, "LICENSE"));
