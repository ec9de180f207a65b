#!/usr/bin/env node
// `qirkat-site FOLDER` writes the browser board as static files.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { FILES } from "../dist/files/index.js";
import { loadFile } from "../lib/files.js";

const PACKAGE = join(import.meta.dirname, "..");
/** Every version of the site has it. */
const TRANSPORT = "site/transport.js";
const SCRIPTS = ["lib/instance.js", "lib/platform.js", "lib/thread.js", TRANSPORT];
/** The page's files that a browser never asks for without a server. */
const LEFT_OUT = /(results|replay)\.|\.d\.ts$/;

/** @returns {Promise<Map<string, string | Buffer>>} By their paths in the site. */
async function siteFiles() {
  const page = join(PACKAGE, "dist/page");
  /** @type {Map<string, string | Buffer>} */
  const files = new Map();
  for (const entry of readdirSync(page, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(page, path).replaceAll(sep, "/");
    if (entry.isFile() && !LEFT_OUT.test(name)) files.set(name, readFileSync(path));
  }
  for (const name of SCRIPTS) files.set(`qirkat/${name}`, readFileSync(join(PACKAGE, name)));
  for (const name of Object.keys(FILES)) files.set(`qirkat/files/${name}`, Buffer.from(await loadFile(name)));
  files.set("transport.js", 'export * from "./qirkat/site/transport.js";\n');

  const names = [...files.keys()].sort();
  const version = names.reduce((hash, name) => hash.update(files.get(name) ?? ""), createHash("sha256")).digest("hex");
  // By this the service worker knows whether its host still has its site.
  const stamp = `<meta name="qirkat-version" content="${version}" />`;
  files.set("index.html", String(files.get("index.html")).replace("</head>", `${stamp}</head>`));
  const template = readFileSync(join(PACKAGE, "site/service-worker.js"), "utf8");
  const listing = `const SITE = ${JSON.stringify({ version, files: names })};`;
  return files.set("service-worker.js", template.replace(/^const SITE = .*;/m, listing));
}

/** @param {string} folder */
async function write(folder) {
  const files = await siteFiles();
  const inTheWay = [...files.keys()].find((name) => existsSync(join(folder, name)));
  if (inTheWay && !existsSync(join(folder, "qirkat", TRANSPORT)))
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
    await write(resolve(process.env.npm_lifecycle_event === "site" ? (process.env.INIT_CWD ?? "") : "", folder));
  } catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
