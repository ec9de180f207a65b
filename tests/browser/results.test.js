// Following a tournament: on the live page, on the site that `arena report --site` writes, and in the HTML report.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { check } from "./fit.js";
import { fixture } from "./fixture.js";
import { QIRKAT, eventually, newFolder } from "./support.js";

const results = newFolder();
const { open } = fixture(() => ["--results", results]);

const arena = (...words) => execFileSync(QIRKAT, ["arena", ...words], { stdio: "pipe", encoding: "utf8" });
const textsOf = (tab, selector) => tab.page.locator(selector).allTextContents();
const asFiles = (folder) => ({ address: `${pathToFileURL(folder)}/` });

/** A game's line. Its start has the round's number, so that no pair repeats another. */
function record(round, white, black, more = {}) {
  const start_fen = `bbbbb/bbbbb/bb1ww/wwwww/wwwww w 0 ${round}`;
  const game = { version: 1, game: "alquerque", rules: {}, round, white, black, start_fen, opening_plies: 0 };
  const moves = { moves: ["c2c3", "c4c2", "c1c3", "a3c1"], scores: [150, 300, 200, 250], times_ms: [9, 9, 9, 9] };
  return `${JSON.stringify({ ...game, ...moves, result: "1/2-1/2", reason: "adjudicated", ...more })}\n`;
}
const CRASH = { result: "0-1", reason: "crash", detail: "ended (exit code 3) after writing '<b>\\'" };

function tournament(name, lines) {
  const folder = join(results, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "games.jsonl"), lines.join(""));
  return folder;
}

function siteOf(folder) {
  const site = join(newFolder(), "my site");
  arena("report", folder, "--site", site);
  return asFiles(site);
}

test("any game can be found, also on the site from its files, and the address keeps the filters", async (t) => {
  const lines = Array.from({ length: 3600 }, (_, index) => record(1 + (index >> 1), "ann", index % 2 ? "bob" : "cy"));
  lines[120] = record(61, "ann", "cy", CRASH);
  lines[2501] = record(1251, "ann", "bob", { result: "0-1" });
  const site = siteOf(tournament("large", lines));
  const tab = await open(t, "results#in=large");
  for (const address of [null, site.address]) {
    if (address) await Object.assign(tab, { address }).visit("index.html");
    const ann = tab.page.locator("#standings tr", { hasText: "ann" });
    assert.equal(await ann.locator("td").last().textContent(), "1");
    await ann.getByRole("link", { name: "2", exact: true }).click();
    await eventually(() => textsOf(tab, "#games a"), ["2502", "121"]);
    await tab.page.selectOption("#opponent", "bob");
    await eventually(() => textsOf(tab, "#games a"), ["2502"]);
    await tab.page.selectOption("#opponent", "");
    await tab.shows("#found", "2 games");
    await tab.page.selectOption("#ending", "forfeit");
    await tab.page.reload();
    await tab.shows("#games .footnote td", "ann crashed");
    await tab.page.click("#game-121");
    await tab.shows("#detail", "ann crashed.");
    await tab.page.click("a#standings");
    await tab.page.getByRole("link", { name: "Games" }).click();
    await tab.page.selectOption("#page", "72");
    await tab.shows("#games a >> nth=-1", "1");
  }
});

test("the page says what it shows: the tournaments below, their rules, how far they are and whether they run", async (t) => {
  const out = (name) => ["--out", join(results, "course", name)];
  const flags = ["--depth", "1", "--rounds", "2", "--engine", "name=one"];
  arena("run", ...flags, "--engine", "name=two", "--rule", "Huffing=true", ...out("finished"));
  const silent = `sh -c 'while read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok;; esac; done'`;
  const running = spawn(QIRKAT, ["arena", "run", ...flags, "--engine", silent, ...out("killed")], { stdio: "ignore" });
  t.after(() => running.kill());
  const tab = await open(t);
  const row = (name) => tab.page.locator("#tournaments tr", { hasText: `course/${name}` });
  await eventually(() => row("killed").textContent(), /0 of 4 gamesRunning$/);
  assert.match(await row("finished").textContent(), /4 of 4 gamesFinished$/);
  await row("finished").getByRole("link").click();
  await tab.shows("#summary", "Finished · 4 of 4 games");
  await tab.shows("#rules-played", "Alquerque · Huffing: Yes");
  await tab.shows("#rules", /huff/);
  running.kill("SIGKILL");
  await once(running, "exit");
  await tab.page.click("#above");
  await row("killed").getByRole("link").click();
  await tab.shows("#summary", "Stopped early · 0 of 4 games");
});

test("the site has a cross table and a page for each engine, and shows who was withdrawn or did not start", async (t) => {
  const out = join(newFolder(), "league");
  const run = (...engines) =>
    arena(
      "run",
      "--game",
      "surakarta",
      "--depth",
      "2",
      "--rounds",
      "1",
      "--keep-going",
      "--out",
      out,
      ...engines.flatMap((one) => ["--engine", one]),
    );
  run("name=<i>one</i>", "name=two", "name=gone");
  run("name=<i>one</i>", "name=two", "name=broken false");
  const tab = await open(t, "index.html", null, siteOf(out));
  await tab.shows("#standings tr >> nth=-1", /^-gone \(withdrawn\)/);
  await tab.shows("#remarks", /Not startedbroken ended before it was ready/);
  await tab.shows("#remarks", /distinct/i);
  await tab.page.getByRole("link", { name: "Cross table" }).click();
  await tab.page.getByRole("link", { name: "<i>one</i>" }).click();
  await eventually(() => textsOf(tab, "#matches td.name"), ["two", "gone (withdrawn)"]);

  const game = JSON.parse(readFileSync(join(out, "games.jsonl"), "utf8").split("\n")[0]);
  await tab.visit("replay.html#replay=1");
  await tab.page.keyboard.press("End");
  await eventually(tab.moves, game.moves);
  const input = `setoption name Game value surakarta\nposition fen ${game.start_fen} moves ${game.moves.join(" ")}\nquery state\n`;
  const { men } = JSON.parse(execFileSync(QIRKAT, { input, encoding: "utf8" }).replace("response", ""));
  for (const side of ["white", "black"]) {
    const points = men.filter((man) => man.side === side).map(({ point }) => point);
    await eventually(() => tab.pointsOf(`.man[data-side=${side}]`), points.sort());
  }
});

test("nothing moves under the pointer", async (t) => {
  const folder = tournament("growing", [record(1, "ann", "bob", { result: "1-0" })]);
  const add = (...lines) => appendFileSync(join(folder, "games.jsonl"), lines.join(""));
  const tab = await open(t, "results#in=growing");
  await tab.page.hover("#standings td.name");
  add(...[1, 2, 3].map((round) => record(round, "bob", "ann", { result: "1-0" })));
  await tab.shows("#summary", /4 games/);
  assert.deepEqual(await textsOf(tab, "#standings td:is(.rank, .name)"), ["2", "ann", "1", "bob"]);
  await tab.page.hover("#title");
  await eventually(() => textsOf(tab, "#standings td.name"), ["bob", "ann"]);

  await tab.page.getByRole("link", { name: "Games" }).click();
  await tab.page.hover("#game-3");
  await tab.page.mouse.down();
  add(record(4, "bob", "ann"));
  await tab.shows("#catch-up", "Show 1 new game");
  await tab.page.mouse.up();
  await tab.shows("#headline", /^Game 3:/);
});

test("a replay is the record: analysis leaves the players' curves, a crash has its name, and a link has all", async (t) => {
  const folder = tournament("crash", [record(1, "ann", "bob", CRASH)]);
  const tab = await open(t, "replay.html#in=crash&replay=1");
  const curves = () => tab.page.$$eval("#graph .own", (all) => all.map((one) => one.getAttribute("points")));
  await eventually(async () => (await curves()).length, 2);
  const recorded = await curves();
  await tab.page.click("#analyse");
  await tab.shows("#lines b", /\d/);
  await tab.shows("#detail", "ann crashed.");
  assert.deepEqual([await tab.count("#moves .comment"), await textsOf(tab, "#legend bdi")], [0, ["ann", "bob"]]);
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows("[aria-current]", "c1c3+2.00");
  await tab.shows("#score", /^(?!\+2\.00)./);
  await tab.page.uncheck("#analysing");
  await tab.shows("#score", "+2.00");
  assert.deepEqual(await curves(), recorded);

  const { link, note, pgn } = await tab.exported();
  const follow = async () => (await tab.page.goto("about:blank"), tab.visit(link.slice(tab.address.length)));
  await follow();
  assert.deepEqual([note, (await tab.exported()).pgn], ["", pgn]);
  writeFileSync(join(folder, "games.jsonl"), record(1, "cy", "dee"));
  await follow();
  await tab.shows("#notice", /leaves out/);
  assert.deepEqual(await textsOf(tab, ".player .name"), ["bob", "ann"]);
});

test("any name fits a phone, and leaves the figures beside it in their order", async (t) => {
  const [hebrew, long, longer] = ["מנוע של דנה", "n".repeat(46), "W".repeat(98)];
  const pairs = [1, 2, 3].flatMap((round) => [
    record(round, hebrew, long, round > 1 ? CRASH : {}),
    record(round, long, hebrew),
  ]);
  const folder = tournament("names", [...pairs, record(1, longer, long), record(1, long, longer, CRASH)]);
  const site = siteOf(folder);
  const tab = await open(t, "index.html", { viewport: { width: 320, height: 568 } }, site);
  const edges = (selector) => tab.page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().right));
  await check(tab, "the standings");
  await tab.page.getByRole("link", { name: hebrew }).click();
  await tab.shows("#games .footnote td", new RegExp(`^\u2068${hebrew}\u2069 crashed`));
  await check(tab, "an engine");
  await tab.visit("replay.html#replay=8");
  await check(tab, "a replay");

  const openReport = async (...flags) => {
    const file = new URL("report.html", site.address);
    writeFileSync(file, arena("report", folder, "--html", ...flags));
    await tab.page.goto(file.href);
    assert.ok(
      Math.max(...(await edges("table >> nth=0 >> td:nth-child(4)")), ...(await edges("svg text, dd, h2"))) <= 320,
    );
    assert.ok(await tab.page.$$eval("svg text", (all) => all.every((one) => one.getBoundingClientRect().height >= 12)));
  };
  await openReport();
  assert.deepEqual((await textsOf(tab, ".ratings bdi")).sort(), [longer, long, hebrew]);
  await openReport("--exclude", longer);
  assert.deepEqual([await textsOf(tab, "h2 bdi"), await textsOf(tab, "dd bdi")], [[hebrew], [hebrew, hebrew]]);
});

test("games that repeat an earlier pair are named beside those that count", async (t) => {
  const same = { start_fen: "bbbbb/bbbbb/bb1ww/wwwww/wwwww w 0 1" };
  tournament(
    "same",
    [1, 2].flatMap((round) => [
      record(round, "a", "b", same),
      record(round, "b", "a", { ...same, ...CRASH, result: "1-0" }),
    ]),
  );
  const tab = await open(t, "results#in=same");
  await tab.shows("#remarks", /2 games, in 1 pair that replayed.*only 2 of the 4 games are distinct/);
  await tab.page.click("#standings tr:last-child td.name a");
  await tab.shows("#view", /Games2.*also played 2 games in pairs that repeat.*1 forfeit, and 1 more in repeated pairs/);
  await tab.page.getByRole("link", { name: "Board" }).click();
  await tab.shows("#headline", "Your move");
});

test("a page that is left open shows the tournament that is there now", async (t) => {
  const folder = tournament("changing", [record(1, "ann", "bob"), record(1, "bob", "ann", CRASH)]);
  const tab = await open(t, "results#in=changing&view=games");
  const players = () => textsOf(tab, "#games td.name");
  // As after `--replay`: as many games as before, or more, but other ones in their places.
  tournament("changing", [record(1, "bob", "ann"), record(1, "ann", "bob")]);
  await eventually(players, ["ann", "bob", "bob", "ann"]);
  tournament(
    "changing",
    [1, 2, 3].map((round) => record(round, "cy", "di")),
  );
  await eventually(players, ["cy", "di", "cy", "di", "cy", "di"]);
  rmSync(folder, { recursive: true });
  await eventually(players, []);
});

test("a test that is watched from its start ends in the order of its ranks, and names the engine that is tested", async (t) => {
  const out = join(results, "watched");
  const flags = ["--sprt", "0,5", "--engine", "name=new depth=1", "--engine", "name=old depth=1", "--out", out];
  arena("run", ...flags, "--rounds", "3");
  const wonBy = (name, line) =>
    line.replace(/"result":"[^"]*"/, `"result":"${JSON.parse(line).white === name ? "1-0" : "0-1"}"`);
  const [first, ...rest] = readFileSync(join(out, "games.jsonl"), "utf8").split(/(?<=\n)/);
  tournament("watched", [wonBy("new", first)]);
  const tab = await open(t, "results#in=watched");
  const order = () => textsOf(tab, "#standings td:is(.rank, .name)");
  assert.deepEqual(await order(), ["1", "new", "2", "old"]);
  await tab.page.hover("#standings td.name");
  appendFileSync(join(out, "games.jsonl"), rest.map((line) => wonBy("old", line)).join(""));
  await eventually(order, ["1", "old", "2", "new"]);
  await tab.shows("#remarks", /SPRTwhether new is stronger than old: undecided/);
});

/** Whether nothing hides the middle of an element. */
const isInSight = (tab, selector) =>
  tab.page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("a cross table of 30 engines keeps the names of its rows and columns in sight", async (t) => {
  const names = Array.from({ length: 30 }, (_, index) => `student ${index + 1}`);
  const lines = names.flatMap((white) => names.flatMap((black) => (white === black ? [] : record(1, white, black))));
  const folder = tournament("thirty", lines);
  const site = siteOf(folder);
  writeFileSync(new URL("report.html", site.address), arena("report", folder, "--html"));
  const tab = await open(t, "index.html", { viewport: { width: 1280, height: 800 } }, site);
  for (const page of ["index.html#view=cross-table", "report.html"]) {
    await tab.page.goto(site.address + page);
    await tab.page
      .locator("#cross-table td")
      .last()
      .evaluate((cell) => cell.scrollIntoView({ block: "end", inline: "end" }));
    for (const name of ["tbody tr:last-child bdi", "thead th:last-child bdi"]) {
      await tab.shows(`#cross-table ${name}`, "student 30");
      assert.ok(await isInSight(tab, `#cross-table ${name}`), `${name} of ${page}`);
    }
  }
});

test("a forfeit's replay opens with its last move in sight", async (t) => {
  const out = join(newFolder(), "long");
  arena(
    "run",
    "--game",
    "surakarta",
    "--depth",
    "1",
    "--rounds",
    "1",
    "--engine",
    "name=a",
    "--engine",
    "name=b",
    "--out",
    out,
  );
  const game = JSON.parse(readFileSync(join(out, "games.jsonl"), "utf8").split("\n")[0]);
  const [moves, scores, depths, times_ms] = [game.moves, game.scores, game.depths, game.times_ms].map((all) =>
    all.slice(0, -1),
  );
  assert.ok(moves.length > 40);
  tournament("long", [`${JSON.stringify({ ...game, moves, scores, depths, times_ms, ...CRASH })}\n`]);
  const tab = await open(t, "replay.html#in=long&replay=1", { viewport: { width: 1280, height: 800 } });
  await eventually(() => isInSight(tab, "#moves .move:last-of-type[aria-current]"), true);
});
