import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { QIRKAT, eventually, newFolder, startServer } from "./support.js";

const results = newFolder();
const { open } = fixture(() => ["--results", results]);

const NAME = "<i>deep</i>";
const TOURNAMENT = `game = "surakarta"
rounds = 2
[[engine]]
name = "${NAME}"
depth = 4
[[engine]]
name = "shallow"
depth = 1
`;

test("the standings follow a tournament, and its games can be replayed", async (t) => {
  const tab = await open(t);
  await tab.shows("#remarks", /No game has finished/);
  const file = join(newFolder(), "match.toml");
  writeFileSync(file, TOURNAMENT);
  execFileSync(QIRKAT, ["arena", "run", file, "--out", results], { stdio: "pipe" });
  await tab.shows("#summary", "4 games of surakarta");
  assert.deepEqual(await tab.page.locator("#standings td.name").allTextContents(), [NAME, "shallow"]);
  assert.equal(await tab.count("#games tbody tr"), 4);

  const game = JSON.parse(readFileSync(join(results, "games.jsonl"), "utf8").split("\n")[2]);
  await tab.page.getByText("Game 3").click();
  await eventually(() => tab.moves(), game.moves);
  await tab.shows("#near-player .name", game.white);
  await tab.page.keyboard.press("End");
  await tab.shows("#headline", { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "A draw" }[game.result]);
  await eventually(() => tab.page.getAttribute("#graph", "data-scored"), String(game.moves.length + 1));
  await tab.page.click("#moves .move.black >> nth=-3");
  await tab.page.uncheck("#analysing");
  await eventually(
    async () => (await tab.page.textContent("#score")) === (await tab.page.textContent("[aria-current] small")),
    true,
  );
  await tab.page.reload();
  await tab.shows("#far-player .name", game.black);
  await tab.page.click("a#standings");
  await tab.shows("#summary", "4 games of surakarta");
  await tab.page.getByRole("link", { name: "Board" }).click();
  await tab.shows("#headline", "Your move");
});

test("games that repeat an earlier pair are named beside those that count", async (t) => {
  const folder = newFolder();
  const [file, out] = [join(folder, "match.toml"), join(folder, "out")];
  writeFileSync(join(folder, "book"), "c2c3\n");
  writeFileSync(file, TOURNAMENT.replace('game = "surakarta"', 'openings = "book"'));
  execFileSync(QIRKAT, ["arena", "run", file, "--out", out], { stdio: "pipe" });
  const server = await startServer("--results", out);
  t.after(server.stop);
  const tab = await open(t, "", {}, server);
  await tab.shows("#summary", "4 games of alquerque");
  await tab.shows("#remarks", /count 2 games, and leave out 2 that repeat/);
});
