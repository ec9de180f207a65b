// A server, Chromium, and a player's ways of using the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const QIRKAT = process.env.QIRKAT ?? join(import.meta.dirname, "../../target/release/qirkat");
const PATIENCE = Number(process.env.PATIENCE_MS ?? 60_000);

const scratch = mkdtempSync(join(tmpdir(), "qirkat browser "));
process.on("exit", () => rmSync(scratch, { recursive: true }));
export const newFolder = () => mkdtempSync(join(scratch, "test-"));

export async function startServer(...flags) {
  // The tables of whoever runs the tests stay out of them.
  const env = { ...process.env, HOME: scratch, XDG_DATA_HOME: scratch };
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(QIRKAT, ["serve", ...port, ...flags], { env, stdio: ["ignore", "pipe", "pipe"] });
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  const ended = once(child, "close");
  const failed = ended.then(() => assert.fail(`the server ended: ${complaints}`));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const engines = () => {
    const processes = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
    const pairs = processes.map((line) => line.trim().split(/\s+/).map(Number));
    return pairs.filter(([, parent]) => parent === child.pid).map(([pid]) => pid);
  };
  return { address, engines, stop: () => (child.kill(), ended) };
}

export const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? pathOf("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until `read` gives `expected`, or text that matches it. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE; ; await sleep(10)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** So that a change to the page can be tried without building the program again. */
async function servePageFromDisk(context) {
  // A page that did not come over loopback needs this to reach its own server.
  await context.grantPermissions(["local-network-access"]);
  const fileOf = ({ pathname }) =>
    join(import.meta.dirname, "../../src/web/page", pathname.replace(/^\/$/, "index.html"));
  return context.route(
    (url) => existsSync(fileOf(url)) && extname(fileOf(url)) !== "",
    (route) => route.fulfill({ path: fileOf(new URL(route.request().url())) }),
  );
}

/** One tab. Closing it fails if its page threw, broke its content policy or asked any other server for anything. */
export class Tab {
  faults = [];

  static async open(browser, server, path = "", options = {}) {
    const tab = new Tab();
    const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => tab.faults.push(error.stack));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && tab.faults.push(line.text()));
    page.on("request", (request) => request.url().includes(tab.address) || tab.faults.push(request.url()));
    if (process.env.PAGE_FROM_DISK) await servePageFromDisk(page.context());
    tab.page = page;
    tab.address = server.address;
    return tab.visit(path);
  }

  async visit(path = "") {
    await this.page.goto(this.address + path);
    await this.page.waitForSelector("#board[data-fen], [data-read]");
    return this;
  }

  /** Leaves the page and forgets it, so that the tab can serve another test. */
  async clear() {
    await this.page.unrouteAll({ behavior: "ignoreErrors" });
    await this.page.evaluate(() => localStorage.clear());
    await this.page.goto("about:blank");
    assert.deepEqual(this.faults.splice(0), []);
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  async centreOf(point) {
    const { x, y, width, height } = await this.page.locator(`.point[data-point=${point}]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async tap(...points) {
    for (const point of points) await this.page.mouse.click(...(await this.centreOf(point)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centreOf(from)));
    await mouse.down();
    await mouse.move(...(await this.centreOf(to)), { steps: 3 });
    await mouse.up();
  }

  /** Taps out each move and waits until it is played. */
  async play(...moves) {
    for (const move of moves) {
      const before = await this.fen();
      await this.tap(...move.match(/[a-f][1-6]/g));
      await eventually(async () => (await this.fen()) !== before, true);
    }
  }

  /** Types into the "FEN & PGN" dialog's field `fen` or `pgn`, and presses Load. */
  async load(field, text) {
    if ((await this.count("dialog[open]")) === 0) await this.page.click("#exchange");
    await this.page.fill(`#${field}`, text);
    await this.page.click(`#${field}-load`);
  }

  /** The same, and waits for the game. */
  async loadGame(text) {
    await this.load("pgn", text);
    await this.page.waitForSelector("#exchange-dialog", { state: "hidden" });
  }

  /** What that dialog offers. `movetext` is on one line. */
  async exported() {
    await this.page.click("#exchange");
    await this.page.waitForSelector("dialog[open]");
    const [link, fen, pgn] = await this.page.$$eval("#link, #fen, #pgn", (fields) => fields.map(({ value }) => value));
    const note = await this.page.textContent("#link-note");
    await this.page.keyboard.press("Escape");
    return { link, note, fen, pgn, movetext: pgn.split("\n\n")[1]?.replace(/\s+/g, " ") };
  }

  /** Keeps back the next request to an endpoint that has `text` in it. Gives a way to wait for that request. */
  async hold(endpoint, text = "") {
    let held = null;
    await this.page.route(`**/api/${endpoint}`, (route) => {
      if (held || !route.request().postData().includes(text)) return route.fallback();
      held = route;
    });
    return () => eventually(() => held !== null, true).then(() => held);
  }

  /** Reloads the page, whose time then passes only by the seconds that are given to the function that this returns. */
  async freezeTime() {
    await this.page.addInitScript(() => (performance.now = () => window.now ?? 0));
    // The clocks have been running.
    const address = this.page.url();
    await this.page.goto("about:blank");
    await this.visit(address.slice(this.address.length));
    return (seconds) => this.page.evaluate((time) => (window.now = (window.now ?? 0) + time), 1000 * seconds);
  }

  async type(move) {
    await this.page.fill("#typed", move);
    await this.page.keyboard.press("Enter");
  }

  /** The points of the marks or men that fit a selector. */
  pointsOf(selector) {
    return this.page.$$eval(`#board ${selector}[data-point]`, (all) => all.map((one) => one.dataset.point).sort());
  }

  fen = () => this.page.getAttribute("#board", "data-fen");
  moves = () => this.page.$$eval("#moves .move", (all) => all.map((move) => move.dataset.move));
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();
  count = (selector) => this.page.locator(selector).count();
  shows = (selector, text) => eventually(() => this.page.textContent(selector), text);
}
