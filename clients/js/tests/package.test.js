// The package as a user gets it: packed, and installed in a project elsewhere.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { bytesBeforeBoard } from "./download.js";
import { PACKAGE, examples, project, run } from "./project.js";

const writeSite = (folder) => spawnSync("node_modules/.bin/qirkat-site", [folder], { cwd: project, encoding: "utf8" });

test("the manual's examples run, and fit the types", () => {
  writeFileSync(join(project, "manual.js"), examples.script);
  assert.match(run("node", "manual.js"), /winner/);
  const mistakes = [
    "new Board().push(1)",
    'new Board({ game: "surakata" })',
    "new Board({ rules: { Hufing: true } })",
    'new Board({ rules: { Blocked: "win" } })',
    'engine.search(board, { level: "easy" })',
  ].map((mistake) => `// @ts-expect-error\n${mistake};\n`);
  writeFileSync(join(project, "manual.ts"), examples.script + mistakes.join(""));
  writeFileSync(join(project, "game.ts"), examples.game);
  const flags = ["--strict", "--noEmit", "--module", "nodenext"];
  run(join(PACKAGE, "node_modules/.bin/tsc"), ...flags, "manual.ts", "game.ts");
});

test("a board needs at most 120 KB, and the manual's game twenty lines", async () => {
  const bytes = await bytesBeforeBoard();
  assert.ok(bytes > 20_000 && bytes <= 120_000, `${bytes} bytes`);
  assert.ok(examples.game.trim().split("\n").length <= 20);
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
  // What a browser keeps unasked: one of the two modules, and no book or table.
  const isKept = (file) => file.isFile() && !/^engine\.wasm$|\.(book|qtb)$/.test(file.name);
  const files = readdirSync(join(project, "my site"), { recursive: true, withFileTypes: true }).filter(isKept);
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  assert.ok(bytes > 200_000 && bytes < 1_650_000, `${bytes} bytes`);

  mkdirSync(join(project, "blog"));
  writeFileSync(join(project, "blog/index.html"), "mine");
  assert.match(writeSite("blog").stderr, /another site's index.html/);
  assert.deepEqual(readdirSync(join(project, "blog")), ["index.html"]);
});
