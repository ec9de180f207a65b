// Fills `dist` with the modules, the engine's files, the board element and the page.

import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { engineModules, rulesModule } from "./modules.js";
import { namesModule } from "./names.js";

const PACKAGE = join(import.meta.dirname, "..");
const DIST = join(PACKAGE, "dist");
const CORE = join(PACKAGE, "../../src");
const PAGE = join(CORE, "web/page");

/** The networks, tables and books whose names the engine has in it. @param {Buffer} engine */
function builtInFiles(engine) {
  const paths = readdirSync(CORE, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.(nn|qtb|book)$/.test(path),
  );
  const used = paths.filter((path) => engine.includes(basename(path))).sort();
  return Object.fromEntries(used.map((path) => [basename(path), readFileSync(join(CORE, path))]));
}

/** Writes what `lib/files.js` reads. The tables are all needed at once, so they share a module. @param {Record<string, Uint8Array>} files */
function writeFiles(files) {
  const names = Object.keys(files);
  const moduleOf = (/** @type {string} */ name) => (name.endsWith(".qtb") ? "tables" : name.replace(".", "-")) + ".js";
  mkdirSync(join(DIST, "files"));
  for (const module of new Set(names.map(moduleOf))) {
    const held = names.filter((name) => moduleOf(name) === module);
    const packed = Object.fromEntries(
      held.map((name) => [name, gzipSync(files[name], { level: 9 }).toString("base64")]),
    );
    writeFileSync(join(DIST, "files", module), `export default ${JSON.stringify(packed)};\n`);
  }
  const imports = names.map((name) => `  "${name}": () => import("./${moduleOf(name)}"),\n`).join("");
  const type = "/** @type {Record<string, () => Promise<{ default: Record<string, string> }>>} */";
  writeFileSync(join(DIST, "files/index.js"), `${type}\nexport const FILES = {\n${imports}};\n`);
}

const [rules, engines] = [rulesModule(), engineModules()];
const worker = await build({
  entryPoints: [join(PACKAGE, "worker/main.js")],
  bundle: true,
  minify: true,
  write: false,
});

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
const rulesSource = `/** @type {string} */\nexport const RULES_MODULE = "${rules.toString("base64")}";\n`;
writeFileSync(join(DIST, "rules-module.js"), rulesSource);
writeFileSync(join(DIST, "names.js"), namesModule(engines["engine.wasm"]));
writeFiles({ "worker.js": worker.outputFiles[0].contents, ...engines, ...builtInFiles(engines["engine.wasm"]) });
cpSync(join(PAGE, "board"), join(DIST, "board"), { recursive: true });

cpSync(PAGE, join(DIST, "page"), { recursive: true, filter: (path) => !path.endsWith(".js") });
// Each page's modules are joined, which halves what they weigh. The site puts its own transport.js beside them.
await build({
  entryPoints: ["main.js", "puzzles/main.js", "backend.js", "style/*.css"].map((name) => join(PAGE, name)),
  outdir: join(DIST, "page"),
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  external: ["./transport.js"],
});
cpSync(join(PACKAGE, "../../LICENSE"), join(DIST, "LICENSE"));
