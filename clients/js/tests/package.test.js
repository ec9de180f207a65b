// The package as a user gets it: packed, and installed in a project elsewhere.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

const PACKAGE = join(import.meta.dirname, "..");
const project = mkdtempSync(join(tmpdir(), "qirkat package "));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const writeSite = (folder) => spawnSync("node_modules/.bin/qirkat-site", [folder], { cwd: project, encoding: "utf8" });

before(() => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const archive = run("npm", "pack", "--silent", "--ignore-scripts", PACKAGE).trim();
  run("npm", "install", "--silent", "--offline", "--no-audit", archive);
});
after(() => rmSync(project, { recursive: true }));

test("the manual's examples run, and fit the types", () => {
  const manual = readFileSync(join(PACKAGE, "../../docs/javascript.md"), "utf8");
  const source = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code).join("\n");
  writeFileSync(join(project, "manual.js"), source);
  assert.match(run("node", "manual.js"), /winner/);
  writeFileSync(join(project, "manual.ts"), `${source}\n// @ts-expect-error\nnew Board().push(1);`);
  run(join(PACKAGE, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "manual.ts");
});

test("a program written for release 61fb565 runs", () => {
  cpSync(join(PACKAGE, "../../tests/release/61fb565/interface/api.js"), join(project, "released.js"));
  run("node", "released.js");
});

test("its version is the engine's", () => {
  const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json")));
  assert.equal(run(process.env.QIRKAT ?? "qirkat", "--version"), `qirkat ${version}\n`);
});

test("the site is small, and may replace only itself", () => {
  assert.deepEqual([writeSite("my site").status, writeSite("my site").status], [0, 0]);
  const files = readdirSync(join(project, "my site"), { recursive: true, withFileTypes: true }).filter((f) =>
    f.isFile(),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  assert.ok(bytes > 200_000 && bytes < 1_650_000, `${bytes} bytes`);

  mkdirSync(join(project, "blog"));
  writeFileSync(join(project, "blog/index.html"), "mine");
  assert.match(writeSite("blog").stderr, /another site's index.html/);
  assert.deepEqual(readdirSync(join(project, "blog")), ["index.html"]);
});
