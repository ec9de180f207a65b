// A project elsewhere that has the package as a user gets it, packed and installed, and the manual's examples for it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const PACKAGE = join(import.meta.dirname, "..");
export const project = mkdtempSync(join(tmpdir(), "qirkat package "));
export const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });

process.on("exit", () => rmSync(project, { recursive: true }));
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const archive = run("npm", "pack", "--silent", "--ignore-scripts", PACKAGE).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", archive);

const manual = readFileSync(join(PACKAGE, "../../docs/embedding.md"), "utf8");
const blocks = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const isGame = (code) => code.includes("qirkat/board");
export const examples = { game: blocks.find(isGame), script: blocks.filter((code) => !isGame(code)).join("\n") };
