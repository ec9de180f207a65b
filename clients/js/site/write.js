#!/usr/bin/env node
// `qirkat-site FOLDER` writes the browser board as static files.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

const PACKAGE = join(import.meta.dirname, "..");
const WASM = "dist/qirkat.wasm";
const ENGINE_FILES = [WASM, "lib/instance.js", "lib/platform.js", "lib/worker.js", "site/transport.js"];
/** The page's files that a browser never asks for without a server. */
const LEFT_OUT = /(results|replay)\.|\.d\.ts$/;

/** @returns {Map<string, string | Buffer>} By their paths in the site. */
function siteFiles() {
  const page = join(PACKAGE, "dist/page");
  /** @type {Map<string, string | Buffer>} */
  const files = new Map();
  for (const entry of readdirSync(page, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(page, path).replaceAll(sep, "/");
    if (entry.isFile() && !LEFT_OUT.test(name)) files.set(name, readFileSync(path));
  }
  for (const name of ENGINE_FILES) files.set(`qirkat/${name}`, readFileSync(join(PACKAGE, name)));
  files.set("transport.js", 'export * from "./qirkat/site/transport.js";\n');

  const names = [...files.keys()].sort();
  const version = names.reduce((hash, name) => hash.update(files.get(name) ?? ""), createHash("sha256")).digest("hex");
  const template = readFileSync(join(PACKAGE, "site/service-worker.js"), "utf8");
  const listing = `const SITE = ${JSON.stringify({ version, files: names })};`;
  return files.set("service-worker.js", template.replace(/^const SITE = .*;/m, listing));
}

/** @param {string} folder */
function write(folder) {
  const files = siteFiles();
  const inTheWay = [...files.keys()].find((name) => existsSync(join(folder, name)));
  if (inTheWay && !existsSync(join(folder, "qirkat", WASM)))
    throw new Error(`${folder} holds another site's ${inTheWay}; choose another folder`);
  for (const [name, contents] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  console.log(`Wrote ${files.size} files to ${folder}. Put that folder on any static host.`);
}

const [folder, ...others] = process.argv.slice(2);
if (!folder || folder.startsWith("-") || others.length > 0) {
  console.error("usage: qirkat-site FOLDER\nWrites the browser board as static files that need no server program.");
  process.exitCode = folder === "--help" ? 0 : 2;
} else {
  try {
    // `npm run` leaves the folder in which it was typed.
    write(resolve(process.env.npm_lifecycle_event === "site" ? (process.env.INIT_CWD ?? "") : "", folder));
  } catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
