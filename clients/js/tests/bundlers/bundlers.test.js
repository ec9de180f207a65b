// Each bundler, with its default settings, builds the manual's game for a browser and a script for Node.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { build as esbuild } from "esbuild";
import { chromium } from "playwright-core";
import webpack from "webpack";
import { examples, project, run } from "../project.js";

const SCRIPT = `import { Board, Engine } from "qirkat";
const board = new Board({ moves: ["c2c3"] });
Engine.open().then((engine) => engine.search(board, { depth: 3 }).then(({ move }) => (console.log(move), engine.close())));`;
const pageOf = (script) => `<!doctype html><link rel="icon" href="data:,"><body style="width: 400px">${script}</body>`;

writeFileSync(join(project, "script.js"), SCRIPT);
writeFileSync(join(project, "game.js"), examples.game);
writeFileSync(join(project, "index.html"), pageOf('<script type="module" src="./game.js"></script>'));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu"],
});
after(() => browser.close());

/** Plays a move with the pointer, and waits for the engine's. Returns the addresses that the page asked for. */
async function play(address) {
  const [page, asked] = [await browser.newPage(), []];
  page.setDefaultTimeout(300_000);
  page.on("request", (request) => asked.push(request.url()));
  const failed = once(page, "pageerror").then(([error]) => Promise.reject(error));
  async function move() {
    await page.goto(address);
    for (const point of ["b2", "b3"]) {
      const { x, y, width, height } = await page.locator(`.point[data-point=${point}]`).boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
    }
    await page.waitForFunction(() => document.querySelector("qirkat-board").position.fen.endsWith(" 2"));
  }
  await Promise.race([move(), failed]).finally(() => page.close());
  return asked;
}

/** Serves a folder of the project, with a page for its `main.js` if it needs one. */
async function playFolder(t, folder, script) {
  if (script) writeFileSync(join(project, folder, "index.html"), pageOf(script));
  const server = createServer(async ({ url }, response) => {
    const contents = await readFile(join(project, folder, url === "/" ? "index.html" : url)).catch(() => null);
    response.writeHead(contents ? 200 : 404, { "Content-Type": url.endsWith(".js") ? "text/javascript" : "text/html" });
    response.end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return play(`http://127.0.0.1:${server.address().port}/`);
}

const filesOfGames = (asked) => asked.flatMap((address) => address.match(/\w+-(nn|book)|tables/)?.[0] ?? []);

for (const name of ["vite6", "vite7", "vite8"]) {
  const vite = await import(name);
  const settings = { root: project, logLevel: "error" };

  test(`${name} builds the game, which loads only its own network`, async (t) => {
    await vite.build({ ...settings, build: { outDir: name } });
    assert.deepEqual(filesOfGames(await playFolder(t, name)), ["surakarta-nn"]);
  });

  test(`${name} serves it while it is developed`, async (t) => {
    const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
    t.after(() => server.close());
    await play((await server.listen()).resolvedUrls.local[0]);
  });

  test(`${name} builds for Node`, async () => {
    await vite.build({ ...settings, build: { ssr: "script.js", outDir: `${name}-node` } });
    assert.equal(run("node", `${name}-node/script.js`), "c4c2\n");
  });
}

/** The folder's scripts are then read as Node reads them outside a project of modules. */
function plainFolder(name) {
  mkdirSync(join(project, name));
  writeFileSync(join(project, name, "package.json"), "{}");
  return join(project, name);
}

const BUNDLERS = {
  async webpack(entry, path, target) {
    const stats = await promisify(webpack)({ context: project, entry, target, output: { path }, mode: "production" });
    assert.deepEqual(stats.compilation.errors, []);
  },
  esbuild: (entry, path, target) =>
    esbuild({
      entryPoints: [join(project, entry)],
      outfile: join(path, "main.js"),
      bundle: true,
      platform: target === "web" ? "browser" : target,
    }),
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`${name} builds the game`, async (t) => {
    await bundle("./game.js", plainFolder(name), "web");
    await playFolder(t, name, '<script src="main.js"></script>');
  });

  test(`${name} builds for Node`, async () => {
    await bundle("./script.js", plainFolder(`${name}-node`), "node");
    assert.equal(run("node", `${name}-node/main.js`), "c4c2\n");
  });
}

test("the game also runs with no bundler", async (t) => {
  cpSync(join(project, "node_modules/qirkat"), join(plainFolder("plain"), "qirkat"), { recursive: true });
  const imports = { qirkat: "./qirkat/lib/index.js", "qirkat/board": "./qirkat/dist/board/board.js" };
  const scripts = `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module">${examples.game}</script>`;
  assert.deepEqual(filesOfGames(await playFolder(t, "plain", scripts)), ["surakarta-nn"]);
});
